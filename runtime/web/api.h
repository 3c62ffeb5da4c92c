#pragma once

#include <optional>

#include "runtime/serve/service.h"
#include "runtime/web/routes.h"

namespace bwchain::web {

/// Nothing for a path that the API does not have. The caller has checked the token.
std::optional<Response> answer_api(Service& service, const Request& request);

/// A file of the monitor's page, which holds no data.
std::optional<Response> page_file(std::string_view path);

}  // namespace bwchain::web
