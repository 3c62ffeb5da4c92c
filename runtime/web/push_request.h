#pragma once

#include "runtime/process/load/push.h"
#include "runtime/web/http_server.h"

namespace bwchain::web {

/// Checks the headers and parameters, and only then reads the body into a scratch file. Throws `HttpError`.
Push receive_push(const Call& call, std::size_t longest_body);

}  // namespace bwchain::web
