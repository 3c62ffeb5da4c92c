#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "stdlib/primitives/bytes.h"

namespace bwchain {

/// Sixteen bytes of text, worked on at once. Bytes outside ASCII are negative, and a comparison gives -1 where it
/// holds.
using TextBlock = signed char __attribute__((vector_size(16)));

/// One bit for each byte that a comparison marked, the first byte's lowest.
inline unsigned bits_of(TextBlock marks) {
#if defined(__SSE2__)
  return __builtin_ia32_pmovmskb128(std::bit_cast<char __attribute__((vector_size(16)))>(marks));
#else
  const auto gather = [](std::uint64_t half) { return (half & 0x8040'2010'0804'0201) * 0x0101'0101'0101'0101 >> 56; };
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(marks);
  return gather(halves[0]) | gather(halves[1]) << 8;
#endif
}

inline bool any(TextBlock marks) { return bits_of(marks) != 0; }

inline TextBlock within(TextBlock block, signed char first, signed char last) {
  return (block >= first) & (block <= last);
}

/// A block that holds every byte of a text of 1 to 16 bytes, some more than once, and no others.
inline TextBlock spread(std::string_view text) {
  using Halves = std::uint64_t __attribute__((vector_size(16)));
  const char* const end = text.data() + text.size();
  if (text.size() >= 8) {
    return std::bit_cast<TextBlock>(Halves{load<std::uint64_t>(text.data()), load<std::uint64_t>(end - 8)});
  }
  std::uint64_t half = 0;
  if (text.size() >= 4) {
    half = std::uint64_t{load<std::uint32_t>(text.data())} << 32 | load<std::uint32_t>(end - 4);
  } else {
    const auto byte = [&](std::size_t at) { return std::uint64_t{static_cast<unsigned char>(text[at])}; };
    half = (byte(0) * 0x0101'0000 | byte(text.size() / 2) << 8 | byte(text.size() - 1)) * 0x1'0000'0001;
  }
  return std::bit_cast<TextBlock>(Halves{half, half});
}

/// Whether `mark`, which takes a block, marks any byte of `text`. Reads nothing past its end.
template <typename Mark>
bool any_byte(std::string_view text, Mark mark) {
  if (text.size() <= sizeof(TextBlock)) return !text.empty() && any(mark(spread(text)));
  const std::size_t last = text.size() - sizeof(TextBlock);
  TextBlock marks = mark(load<TextBlock>(text.data() + last));
  for (std::size_t at = 0; at < last; at += sizeof(TextBlock)) marks |= mark(load<TextBlock>(text.data() + at));
  return any(marks);
}

}  // namespace bwchain
