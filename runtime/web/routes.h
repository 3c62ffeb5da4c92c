#pragma once

#include <fmt/format.h>

#include <map>
#include <stdexcept>
#include <string>

/// What the parts of the server see of HTTP.
namespace bwchain::web {

struct Request {
  std::string method;  ///< "GET" or "POST"
  std::string path;    ///< Decoded.
  std::map<std::string, std::string, std::less<>> query;
  std::map<std::string, std::string, std::less<>> headers;  ///< By their names in lower case.
  std::string body;

  /// Empty if there is none.
  std::string_view header(std::string_view name) const {
    const auto found = headers.find(name);
    return found == headers.end() ? std::string_view() : found->second;
  }
};

struct Response {
  int status = 200;
  std::string content_type = "application/json";
  std::string body;
};

/// Is answered with its status and `{"error": message}`. Any other exception gives status 500.
class HttpError : public std::runtime_error {
 public:
  template <typename... Arguments>
  HttpError(int status, fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)), status(status) {}

  int status;
};

inline void require_method(const Request& request, std::string_view method) {
  if (request.method != method) throw HttpError(405, "{} takes only {}", request.path, method);
}

}  // namespace bwchain::web
