#include "runtime/io/sql/address.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <ranges>

namespace bwchain {
namespace {

/// They bound the wait for a server that is silent. Those in the user's URI come later, and so override them.
constexpr std::string_view default_parameters =
    "connect_timeout=10&keepalives_idle=15&keepalives_interval=5&keepalives_count=6&tcp_user_timeout=120000"
    "&fallback_application_name=bwchain";

std::string percent_encoded(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char c : text) encoded += special.contains(c) ? fmt::format("%{:02X}", c) : std::string(1, c);
  return encoded;
}

SqlAddress sqlite_address(std::string_view path, const std::filesystem::path& folder) {
  const std::filesystem::path file = std::filesystem::absolute(folder / path).lexically_normal();
  return {SqlAddress::System::sqlite, "file://" + percent_encoded(file.string(), "%?#"), std::string(path), file};
}

Outcome<SqlAddress> postgres_address(std::string_view uri) {
  constexpr std::string_view host = R"((?:\[[\w:.%]+\]|[\w.%-]*)(?::\d*)?)";
  static const RE2 shape(fmt::format(R"(postgres(?:ql)?://(?:([^/?]*)@)?({0}(?:,{0})*)(/[^?@:]*)?(?:\?(.*))?)", host));
  static const RE2 sound_escapes("(?:[^%\\x00]|%(?:0[1-9a-fA-F]|[1-9a-fA-F][0-9a-fA-F]))*");
  static const RE2 key_and_value(R"((\w+)=(.*))");
  const auto malformed = [] {
    return fault(
        "the URI is not of the form postgresql://user:password@host:port/database?option=value; in a password, write "
        "/ ? & % as %2F %3F %26 %25");
  };

  std::string user, hosts, database, query;
  if (!RE2::FullMatch(uri, sound_escapes) || !RE2::FullMatch(uri, shape, &user, &hosts, &database, &query)) {
    return malformed();
  }
  SqlAddress address{SqlAddress::System::postgresql,
                     fmt::format("postgresql://{}{}{}{}?{}", percent_encoded(user, "@"), user.empty() ? "" : "@", hosts,
                                 database.empty() ? "/" : database, default_parameters),
                     fmt::format("postgresql://{}{}", hosts, database)};
  char separator = '?';
  for (const auto parameter : std::views::split(query, '&')) {
    if (parameter.empty()) continue;
    std::string key, value;
    if (!RE2::FullMatch(std::string_view(parameter), key_and_value, &key, &value)) return malformed();
    if (value.contains('@') && key != "user" && !key.ends_with("password")) return malformed();
    address.uri += fmt::format("&{}={}", key, percent_encoded(value, "=@"));
    if (key == "host" || key == "port" || key == "dbname" || key == "service") {
      address.shown += fmt::format("{}{}={}", std::exchange(separator, '&'), key, value);
    }
  }
  return address;
}

}  // namespace

Outcome<SqlAddress> parse_address(std::string_view uri, const std::filesystem::path& folder) {
  constexpr std::string_view sqlite = "sqlite:";
  if (uri.starts_with(sqlite) && uri != sqlite) return sqlite_address(uri.substr(sqlite.size()), folder);
  if (uri.starts_with("postgresql://") || uri.starts_with("postgres://")) return postgres_address(uri);
  return fault("the URI {}; it must be postgresql://host/database or sqlite:path",
               uri.empty() ? "is empty" : "names no known kind of database");
}

}  // namespace bwchain
