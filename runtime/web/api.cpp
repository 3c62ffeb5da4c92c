#include "runtime/web/api.h"

namespace bwchain::web {

std::optional<Response> answer_api(Service& /*service*/, const Request& /*request*/) { return std::nullopt; }
std::optional<Response> page_file(std::string_view /*path*/) { return std::nullopt; }

}  // namespace bwchain::web
