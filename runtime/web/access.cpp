#include "runtime/web/access.h"

#include <fmt/ranges.h>
#include <sys/random.h>

#include <algorithm>
#include <array>

#include "compiler/source/characters.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain::web {
namespace {

/// Its time depends on the length of `given` alone.
bool is_same_secret(std::string_view given, std::string_view secret) {
  volatile std::size_t difference = given.size() ^ secret.size();
  for (std::size_t i = 0; i < given.size(); ++i)
    difference = difference | static_cast<unsigned char>(given[i] ^ secret[i % secret.size()]);
  return difference == 0;
}

std::string_view without_port(std::string_view host) {
  const std::size_t colon = host.find_last_not_of("0123456789");
  return colon != std::string_view::npos && host[colon] == ':' ? host.substr(0, colon) : host;
}

}  // namespace

std::string random_token() {
  std::array<unsigned char, 24> bytes{};
  if (::getrandom(bytes.data(), bytes.size(), 0) != std::ssize(bytes))
    throw ProcessError("cannot make a token: {}", std::generic_category().message(errno));
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::string token_problem(std::string_view token) {
  constexpr std::size_t shortest = 32;
  constexpr std::size_t longest = 1024;
  const auto fits = [](unsigned char c) { return std::isalnum(c) || std::string_view("-._~+/=").contains(char(c)); };
  if (token.size() >= shortest && token.size() <= longest && std::ranges::all_of(token, fits)) return {};
  return fmt::format("it takes {} to {} letters, digits or any of -._~+/=; `openssl rand -hex 24` makes one", shortest,
                     longest);
}

void require_token(const Request& request, std::string_view token) {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view given = request.header("authorization");
  if (lower_case(given.substr(0, scheme.size())) != scheme)
    throw HttpError(401, "this needs the server's token, in the header `Authorization: Bearer TOKEN`");
  if (!is_same_secret(given.substr(scheme.size()), token)) throw HttpError(401, "the token is wrong");
}

std::string as_host(std::string_view address) {
  constexpr std::string_view mapped = "::ffff:";
  if (address.starts_with(mapped) && address.contains('.')) address.remove_prefix(mapped.size());
  return address.contains(':') ? fmt::format("[{}]", address) : std::string(address);
}

void require_own_site(const Call& call, const std::vector<std::string>& allowed) {
  const std::string host = lower_case(call.request.header("host"));
  const std::string_view name = without_port(host);
  // The port is free, since a tunnel or a container may have changed it.
  const bool is_own = name == "localhost" || name == "127.0.0.1" || name == "[::1]" ||
                      name == as_host(call.local_address) ||
                      std::ranges::any_of(allowed, [&](const std::string& one) { return without_port(one) == name; });
  if (!is_own) throw HttpError(403, "the Host `{}` is not this server; --allow-host admits a name", host);

  if (!call.request.headers.contains("origin")) return;
  const std::string origin = lower_case(call.request.header("origin"));
  const auto is_origin = [&](const std::string& site) {
    return origin == "http://" + site || origin == "https://" + site;
  };
  if (!is_origin(host) && std::ranges::none_of(allowed, is_origin))
    throw HttpError(403, "requests from the origin `{}` are refused", origin);
}

}  // namespace bwchain::web
