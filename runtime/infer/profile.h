#pragma once

#include <array>
#include <limits>

#include "stdlib/primitives/cells.h"

namespace bwchain::inference {

/// What holds for all cells of a column that are not empty. The order in which they are added makes no difference.
struct Profile {
  /// Of the cells as numbers with one decimal mark.
  struct Numbers {
    bool fits = true;
    int whole_digits = 0;
    int scale = 0;
    int significant_digits = 0;
  };

  void add(std::string_view cell);
  void merge(const Profile& other);

  /// A format's own numbers are spelled with points, whatever mark its texts have.
  void allow_for_points();

  const Numbers& with(DecimalMark mark) const { return numbers[mark == DecimalMark::comma]; }
  bool is_dated(DateOrder order) const { return dated[order == DateOrder::month_first]; }

  std::size_t count = 0;
  std::size_t shortest = std::numeric_limits<std::size_t>::max();  ///< In characters.
  std::size_t longest = 0;
  bool has_outer_blank = false;

  bool is_digits = true;
  bool has_code = false;  ///< Such as `007`, `+49` or `12E3`, which a number would not give back.
  bool has_mark = false;
  bool has_exponent = false;
  std::array<Numbers, 2> numbers;
  /// The cells with more than digits, signs and marks, and the least of them.
  std::size_t words = 0;
  std::string first_word;

  std::array<bool, 2> dated = {true, true};
  bool needs_order = false;
  bool has_clock = false;
  bool has_nanoseconds = false;
  /// Of the months in dates that are digits alone, as YYYYMM.
  int first_month = std::numeric_limits<int>::max();
  int last_month = 0;
  bool has_unlikely_year = false;

  bool is_time = true;
  bool is_bool = true;

 private:
  void add_word(std::string_view word);
  void add_number(std::string_view cell, bool has_only_digits);
  void add_date(std::string_view cell, bool has_only_digits);
};

}  // namespace bwchain::inference
