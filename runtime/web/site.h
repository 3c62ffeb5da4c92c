#pragma once

#include "runtime/web/http_server.h"
#include "runtime/web/push_desk.h"

namespace bwchain::web {

struct SiteOptions {
  std::string address;
  int port = 0;
  std::string token;
  std::vector<std::string> allowed_hosts;  ///< In lower case.
  std::size_t longest_push = 0;            ///< In bytes, packed or not.
};

/// All that `serve` offers over HTTP, from its construction to its destruction.
class Site {
 public:
  /// `log` is used by many threads.
  Site(Service& service, SiteOptions options, Reporter& log);

  /// "http://127.0.0.1:8470/"
  std::string url() const;

 private:
  Response answer(Call& call);
  Response answer_with_token(Call& call);

  Service& service_;
  const SiteOptions options_;
  PushDesk pushes_;
  HttpServer server_;
};

}  // namespace bwchain::web
