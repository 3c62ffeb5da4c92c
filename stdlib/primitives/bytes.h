#pragma once

#include <cstddef>
#include <cstring>

namespace bwchain {

using Int128 = __int128;
using UInt128 = unsigned __int128;

/// Every buffer that holds records or text may be read and written this far past its end, so that short texts are
/// copied in one fixed-size move.
constexpr std::size_t buffer_slack = 64;

template <typename T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <typename T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

}  // namespace bwchain
