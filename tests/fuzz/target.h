#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace bwchain::fuzz {

/// Each target defines this. It gives false for an input that is not worth mutating.
bool try_input(std::string_view input);

/// libFuzzer keeps the input of a run that aborts.
inline void require(bool holds, std::string_view property, std::string_view details = {}) {
  if (holds) return;
  fmt::print(stderr, "this does not hold: {}\n{}\n", property, details);
  std::abort();
}

}  // namespace bwchain::fuzz
