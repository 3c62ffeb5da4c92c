#pragma once

#include <functional>
#include <memory>

#include "runtime/web/routes.h"

namespace bwchain::web {

/// A request whose body has not been read, nor been asked for if the client waits for that.
struct Call {
  Request request;
  std::string local_address;  ///< The IP address that the client has reached.
  /// Hands the body over in pieces. Throws `HttpError` if it is longer than `most` bytes, or breaks off.
  std::function<void(std::size_t most, const std::function<void(std::string_view)>& take)> read_body;
};

/// HTTP/1.1 with a thread for each connection. Every answer has the headers that keep a browser safe.
class HttpServer {
 public:
  /// Clients past these wait, and those that are idle make room for them.
  static constexpr std::size_t most_connections = 256;

  using Handler = std::function<Response(Call&)>;

  /// Answers from now on. Port 0 is any that is free. Throws `ProcessError` if it cannot listen.
  HttpServer(const std::string& address, int port, Handler handler);
  /// Waits for the handlers that are at work, but not for clients.
  ~HttpServer();

  int port() const;

 private:
  class Library;
  std::unique_ptr<Library> library_;
};

}  // namespace bwchain::web
