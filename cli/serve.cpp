#include "cli/serve.h"

#include <csignal>
#include <cstdlib>

#include "runtime/serve/service.h"
#include "runtime/web/access.h"
#include "runtime/web/site.h"

namespace bwchain::cli {

std::optional<std::string> take_token() {
  const char* const value = std::getenv("BWCHAIN_TOKEN");
  if (!value) return std::nullopt;
  std::string token = value;
  unsetenv("BWCHAIN_TOKEN");
  return token;
}

ExitStatus serve(const Command& command, Console& console) {
  const ServeFlags& flags = command.serve;
  if (const std::string problem = flags.token ? web::token_problem(*flags.token) : ""; !problem.empty()) {
    console.error("BWCHAIN_TOKEN will not do: " + problem);
    return wrong_call;
  }
  (void)std::signal(SIGPIPE, SIG_IGN);
  const std::string token = flags.token ? *flags.token : web::random_token();
  Service service(command.paths.front(), command.session, console);
  Reporter& log = service.log();
  const web::Site site(service, {flags.address, flags.port, token, flags.allowed_hosts, flags.body_limit}, log);
  if (!flags.address.starts_with("127.") && flags.address != "::1")
    log.warning("other machines can reach this server, and it has no TLS: the token and the data travel in the clear");
  // Not through the log, which may be quiet.
  const std::string link = site.url() + (flags.token ? " (the token is BWCHAIN_TOKEN)" : "#token=" + token);
  (void)std::fputs(fmt::format("the monitor is at {}\n", link).c_str(), stderr);
  service.run();
  return *command.session.interrupted ? failed : succeeded;
}

}  // namespace bwchain::cli
