#pragma once

#include <filesystem>
#include <string>

#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// Where a database is.
struct SqlAddress {
  enum class System { sqlite, postgresql };

  System system;
  std::string uri;             ///< For the driver, in a form that it has no cause to quote in a message.
  std::string shown;           ///< Has nothing secret.
  std::filesystem::path file;  ///< Of SQLite.
};

/// Refuses a URI in which it is not plain where the password ends. No fault quotes any part of it.
Outcome<SqlAddress> parse_address(std::string_view uri, const std::filesystem::path& folder);

}  // namespace bwchain
