#pragma once

#include <fmt/core.h>

#include <expected>
#include <source_location>
#include <stdexcept>
#include <string>

namespace bwchain {

/// A value, or the cause that makes its record faulty, in words for the user: "there is no 30 February 2026".
template <typename T>
using Outcome = std::expected<T, std::string>;

template <typename... Arguments>
[[gnu::cold]] std::unexpected<std::string> fault(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  return std::unexpected(fmt::format(format, std::forward<Arguments>(arguments)...));
}

/// Fails the running process, which then changes nothing. The message names the place, the cause and the cure.
class ProcessError : public std::runtime_error {
 public:
  template <typename... Arguments>
  explicit ProcessError(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

/// The always-on check for bugs of our own.
inline void ensure(bool condition, std::source_location where = std::source_location::current()) {
  if (!condition) [[unlikely]] {
    throw std::logic_error(fmt::format("internal error in {}, line {}", where.function_name(), where.line()));
  }
}

}  // namespace bwchain
