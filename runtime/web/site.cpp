#include "runtime/web/site.h"

#include "runtime/web/access.h"
#include "runtime/web/api.h"
#include "runtime/web/metrics.h"

namespace bwchain::web {
namespace {

constexpr std::size_t longest_api_body = 64 << 10;

}  // namespace

Site::Site(Service& service, SiteOptions options, Reporter& log)
    : service_(service),
      options_(std::move(options)),
      pushes_(service, options_.longest_push, log),
      server_(options_.address, options_.port, [this](Call& call) { return answer(call); }) {}

std::string Site::url() const {
  const std::string& address = options_.address;
  const bool is_any = address == "0.0.0.0" || address == "::";
  return fmt::format("http://{}:{}/", is_any ? "localhost" : as_host(address), server_.port());
}

Response Site::answer(Call& call) {
  const Request& request = call.request;
  require_own_site(call, options_.allowed_hosts);
  if (request.method != "GET" && request.method != "POST") throw HttpError(405, "the methods are GET, HEAD and POST");
  if (std::optional<Response> file = page_file(request.path)) {
    require_method(request, "GET");
    return std::move(*file);
  }
  require_token(request, options_.token);
  try {
    return answer_with_token(call);
  } catch (const Interrupted&) {
    throw HttpError(503, "the server is stopping");
  }
}

Response Site::answer_with_token(Call& call) {
  Request& request = call.request;
  if (constexpr std::string_view push = "/push/"; request.path.starts_with(push)) {
    require_method(request, "POST");
    return pushes_.take(request.path.substr(push.size()), call);
  }
  if (request.path == "/metrics") {
    require_method(request, "GET");
    return metrics(service_, pushes_.counts());
  }
  if (!request.header("content-encoding").empty()) throw HttpError(415, "only a push may have a Content-Encoding");
  call.read_body(longest_api_body, [&](std::string_view piece) { request.body += piece; });
  if (std::optional<Response> response = answer_api(service_, request)) return std::move(*response);
  throw HttpError(404, "there is no {} {}", request.method, request.path);
}

}  // namespace bwchain::web
