#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "runtime/io/arrow/arrow_type.h"
#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/bytes.h"

namespace bwchain {

/// Some rows of an Arrow array, counted from the first of them.
class ArrowColumn {
 public:
  ArrowColumn(const ArrowType& type, const ArrowArray& array, std::size_t first_row)
      : type_(type), array_(array), start_(array.offset + first_row) {}

  const ArrowType& type() const { return type_; }

  bool may_have_nulls() const { return array_.null_count != 0 && array_.buffers[0]; }
  bool is_null(std::size_t row) const { return may_have_nulls() && !bit(array_.buffers[0], start_ + row); }

  /// Calls `visit` with each of the first `count` rows that is null.
  template <typename Visit>
  void for_each_null(std::size_t count, Visit visit) const {
    if (!may_have_nulls()) return;
    constexpr std::size_t step = 56;
    for (std::size_t row = 0; row < count; row += step) {
      const std::size_t first = start_ + row;
      const std::size_t rows = std::min(step, count - row);
      std::uint64_t valid = 0;
      std::memcpy(&valid, static_cast<const char*>(array_.buffers[0]) + first / 8, (first % 8 + rows + 7) / 8);
      for (std::uint64_t nulls = ~valid >> first % 8 & ((std::uint64_t{1} << rows) - 1); nulls; nulls &= nulls - 1) {
        visit(row + std::countr_zero(nulls));
      }
    }
  }

  /// Where the values of a fixed width start, if there is no dictionary.
  const char* values() const { return static_cast<const char*>(array_.buffers[1]) + start_ * type_.width; }
  bool truth(std::size_t row) const { return bit(array_.buffers[1], start_ + row); }

  /// A value's bytes, whether it is text or not; one for a bool. Nothing for null.
  std::optional<std::string_view> bytes(std::size_t row) const;

  /// For text: gives the first rows with `buffer_slack` behind each, if all of them are UTF-8 and within the limit.
  bool read_texts(std::span<std::string_view> texts, Arena& arena) const;

 private:
  static bool bit(const void* bits, std::size_t index) {
    return (static_cast<const std::uint8_t*>(bits)[index / 8] >> index % 8 & 1) != 0;
  }

  std::optional<std::string_view> bytes_without_dictionary(std::size_t row) const;

  template <typename Offset>
  bool read_adjacent_texts(std::span<std::string_view> texts, Arena& arena) const;

  const ArrowType& type_;
  const ArrowArray& array_;
  std::size_t start_;
};

bool is_utf8(std::string_view bytes);

}  // namespace bwchain
