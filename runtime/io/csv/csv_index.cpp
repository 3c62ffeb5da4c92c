#include "runtime/io/csv/csv_index.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "stdlib/primitives/cells.h"

// Highway includes this file again for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/io/csv/csv_index.cpp"
#define HWY_DISABLED_TARGETS \
  (HWY_SSE2 | HWY_SSSE3 | HWY_AVX3_DL | HWY_AVX3_ZEN4 | HWY_AVX3_SPR | HWY_AVX10_2 | HWY_ALL_SVE)
#include <hwy/foreach_target.h>  // NOLINT(misc-header-include-cycle)
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace bwchain::HWY_NAMESPACE {
namespace {

namespace simd = hwy::HWY_NAMESPACE;

/// One bit for each byte of a block.
using Bits = std::uint64_t;
constexpr std::uint32_t block_size = 64;

constexpr simd::CappedTag<std::uint8_t, block_size> byte_tag;

/// Of the bytes from `low` up to and including `high`.
HWY_INLINE Bits positions_between(char low, char high, const char* block) {
  Bits bits = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < block_size; at += simd::MaxLanes(byte_tag)) {
    const auto bytes = simd::LoadU(byte_tag, reinterpret_cast<const std::uint8_t*>(block) + at);
    const auto found = low == high
                           ? simd::Eq(bytes, simd::Set(byte_tag, low))
                           : simd::Le(simd::Sub(bytes, simd::Set(byte_tag, low)), simd::Set(byte_tag, high - low));
    bits |= simd::BitsFromMask(byte_tag, found) << at;
  }
  return bits;
}

HWY_INLINE Bits positions_of(char wanted, const char* block) { return positions_between(wanted, wanted, block); }

/// The positions that follow these; `carry` takes the last one over to the next block.
HWY_INLINE Bits following(Bits bits, Bits& carry) { return bits << 1 | std::exchange(carry, bits >> (block_size - 1)); }

/// The lowest bit that is set, and all below it.
HWY_INLINE Bits through_first(Bits bits) { return bits ^ (bits - 1); }

/// Follows quotes from block to block. Counting them will not do, because one inside an unquoted cell is plain text.
class QuoteTracker {
 public:
  struct Block {
    Bits inside = 0;
    Bits doubled = 0;
    Bits misplaced_ends = 0;
  };

  QuoteTracker(std::string_view text, CsvDialect dialect) : text_(text), dialect_(dialect) {}

  HWY_INLINE Block advance(const char* block, Bits quotes) {
    Block result{.inside = is_inside_ ? ~Bits{0} : 0};
    for (; quotes != 0; quotes &= quotes - 1) {
      const int bit = std::countr_zero(quotes);
      const char* const quote = block + bit;
      if (is_inside_) {
        after_close_ = quote + 1;
        if (quote[1] != '"' && !ends_cell(quote)) result.misplaced_ends |= Bits{1} << bit;
      } else if (quote == after_close_) {
        result.doubled |= Bits{1} << bit;
      } else if (!starts_cell(quote)) {
        continue;
      }
      is_inside_ = !is_inside_;
      result.inside ^= ~Bits{0} << bit;
    }
    return result;
  }

 private:
  HWY_INLINE bool is_border(char c) const { return c == dialect_.separator || c == dialect_.line_end; }

  HWY_INLINE bool starts_cell(const char* at) const {
    for (; at != text_.begin() && !is_border(at[-1]); --at) {
      if (!is_cell_blank(at[-1])) return false;
    }
    return true;
  }

  HWY_INLINE bool ends_cell(const char* at) const {
    for (++at; at != text_.end() && !is_border(*at); ++at) {
      if (!is_cell_blank(*at) && *at != '\r') return false;
    }
    return true;
  }

  std::string_view text_;
  CsvDialect dialect_;
  bool is_inside_ = false;
  const char* after_close_ = nullptr;
};

/// May write a block's worth past the last one: a loop that ran once for each would be mispredicted.
HWY_INLINE void write_offsets(Bits bits, std::uint32_t base, std::uint32_t* to) {
  constexpr simd::CappedTag<std::uint32_t, 16> tag;
  constexpr std::uint32_t lanes = simd::MaxLanes(tag);
#pragma GCC unroll 16
  for (std::uint32_t at = 0; at < block_size; at += lanes) {
    const Bits some = bits >> at & ((1U << lanes) - 1);
    const auto mask = simd::LoadMaskBits(tag, reinterpret_cast<const std::uint8_t*>(&some));
    simd::StoreU(simd::Compress(simd::Iota(tag, base + at), mask), tag, to);
    to += std::popcount(some);
  }
}

void index_blocks(std::string_view text, std::uint32_t start, std::uint32_t stop, CsvDialect dialect, CsvIndex& index) {
  QuoteTracker tracker(text.substr(start), dialect);
  Bits* const all_spaces = index.spaces.data();
  CsvTraits has{};
  Bits border_carry = 1;
  Bits wrapping_carry = 0;
  std::uint32_t cells = 1;
  std::uint32_t lines = 0;
  for (std::uint32_t base = start; base < text.size(); base += block_size) {
    const char* const block = text.data() + base;
    const Bits in_text = text.size() - base < block_size ? (Bits{1} << (text.size() - base)) - 1 : ~Bits{0};
    const Bits line_ends = positions_of(dialect.line_end, block) & in_text;
    const auto quoted = tracker.advance(block, dialect.has_quotes ? positions_of('"', block) & in_text : 0);
    const Bits cell_ends = ((positions_of(dialect.separator, block) & in_text) | line_ends) & ~quoted.inside;

    // Blanks, quotes and apostrophes have the lowest codes. The few others among them only cost a closer look.
    const Bits borders = cell_ends | (positions_of('\r', block) & positions_of(dialect.line_end, block + 1));
    const Bits wrapping = positions_between('\0', '\'', block) & ~borders;
    const Bits wrapped =
        (following(borders, border_carry) & wrapping) | (following(wrapping, wrapping_carry) & borders);
    const Bits spaces = all_spaces[(base - start) / block_size] = positions_of(' ', block);
    const Bits low_codes = wrapping & ~spaces;
    const Bits quoted_breaks = line_ends & quoted.inside;
    const auto note_traits = [&](Bits stretch) {
      has.wrapped_cell |= (wrapped & stretch) != 0;
      if (((low_codes | quoted_breaks) & stretch) == 0) return;
      has.low_code |= (low_codes & stretch) != 0;
      has.doubled_quote |= (quoted.doubled & stretch) != 0;
      has.quoted_line_break |= (quoted_breaks & stretch) != 0;
      has.text_after_quote |= (quoted.misplaced_ends & stretch) != 0;
    };

    if (index.cell_ends.size() < cells + 2 * block_size) index.cell_ends.resize(cells + cells / 2 + 4 * block_size);
    write_offsets(cell_ends, base, index.cell_ends.data() + cells);

    Bits in_earlier_rows = 0;
    for (Bits row_ends = line_ends & ~quoted.inside; row_ends != 0; row_ends &= row_ends - 1) {
      const Bits so_far = through_first(row_ends);
      note_traits(so_far & ~std::exchange(in_earlier_rows, so_far));
      index.rows.emplace_back(cells + std::popcount(cell_ends & so_far) - 1, std::exchange(has, {}));
      index.end = base + std::countr_zero(row_ends) + 1;
      index.lines = lines + std::popcount(line_ends & so_far);
      if (index.end > stop) return;
    }
    note_traits(~in_earlier_rows);
    cells += std::popcount(cell_ends);
    lines += std::popcount(line_ends);
  }
}

}  // namespace
}  // namespace bwchain::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bwchain {

HWY_EXPORT(index_blocks);

void index_csv(std::string_view text, std::uint32_t start, std::uint32_t stop, CsvDialect dialect, CsvIndex& index) {
  if (index.cell_ends.empty()) index.cell_ends.resize(1);
  index.cell_ends.front() = start - 1;
  index.rows.clear();
  index.spaces.resize(std::max(index.spaces.size(), text.size() / 64 + 2));
  index.end = start;
  index.lines = 0;
  if (start <= stop) HWY_DYNAMIC_DISPATCH(index_blocks)(text, start, stop, dialect, index);
  index.is_complete = index.end > stop;
}

}  // namespace bwchain
#endif
