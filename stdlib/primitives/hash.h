#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#define XXH_INLINE_ALL
// By memcpy. The default for GCC reads through a cast, and may miss what was just stored as another type.
#define XXH_FORCE_MEMORY_ACCESS 0
#include <xxhash.h>

#include "stdlib/primitives/bytes.h"

namespace bwchain {

/// The stable hash of an encoded key: XXH3, 64 bits, seed 0.
inline std::uint64_t key_hash(std::string_view key) { return XXH3_64bits(key.data(), key.size()); }

/// `==`, with no call for keys of the usual sizes.
inline bool same_key(std::string_view left, std::string_view right) {
  const std::size_t size = left.size();
  if (size != right.size()) return false;
  if (size < 8 || size > 32) return left == right;
  const auto difference = [&](std::size_t at) {
    return load<std::uint64_t>(&left[at]) ^ load<std::uint64_t>(&right[at]);
  };
  const std::size_t inner = std::min<std::size_t>(8, size - 8);
  return (difference(0) | difference(inner) | difference(size - 8 - inner) | difference(size - 8)) == 0;
}

}  // namespace bwchain
