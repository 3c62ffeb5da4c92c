#include "runtime/io/arrow/direct_values.h"

#include <cmath>
#include <limits>

#include "stdlib/primitives/calendar.h"
#include "stdlib/primitives/decimal.h"

namespace bwchain {
namespace {

using Family = ArrowType::Family;

constexpr int digits_in_a_word = 18;
constexpr std::int64_t largest_word = std::numeric_limits<std::int64_t>::max();

std::int64_t word_power(int exponent) { return static_cast<std::int64_t>(powers_of_ten[exponent]); }

/// Values from `least` to `most` become `value * factor + shift`.
struct Linear {
  std::int64_t least;
  std::int64_t most;
  std::int64_t factor = 1;
  std::int64_t shift = 0;

  template <typename From>
  bool operator()(From value, std::int64_t& number) const {
    if (value < least || value > most) return false;
    number = static_cast<std::int64_t>(value) * factor + shift;
    return true;
  }
};

/// The same for values that are multiples of `divisor`, once they are divided by it.
struct Divided {
  std::int64_t divisor;
  Linear then;

  template <typename From>
  bool operator()(From value, std::int64_t& number) const {
    return value % divisor == 0 && then(value / divisor, number);
  }
};

class ValueStore {
 public:
  ValueStore(const ArrowColumn& column, Type to, std::span<char* const> parts, std::uint32_t offset,
             std::vector<std::uint32_t>& left)
      : column_(column), from_(column.type()), to_(to), parts_(parts), offset_(offset), left_(left) {}

  /// False if there is no quick way between the types.
  bool run() {
    if (from_.index_width != 0) return false;
    switch (from_.family) {
      case Family::boolean: return to_.kind == Kind::boolean && store_truths();
      case Family::signed_integer:
      case Family::unsigned_integer:
      case Family::decimal: return store_exact();
      case Family::real: return store_reals();
      case Family::date: return from_.width == 4 && to_.kind == Kind::date && store_integers(days());
      case Family::time:
        return to_.kind == Kind::time && store_scaled(-from_.scale, 0, std::to_underlying(Time::end_of_day));
      case Family::timestamp: return store_timestamps();
      default: return false;
    }
  }

 private:
  static Linear days() {
    constexpr std::int64_t epoch = std::to_underlying(Date::unix_epoch);
    return {1 - epoch, std::to_underlying(Date::last) - epoch, 1, epoch};
  }

  bool is_exact() const { return to_.kind == Kind::integer || to_.kind == Kind::fixed || to_.kind == Kind::numc; }

  std::int64_t largest() const {
    return to_.kind == Kind::integer || to_.length > digits_in_a_word ? largest_word : word_power(to_.length) - 1;
  }
  std::int64_t smallest() const { return to_.kind == Kind::numc ? 0 : -largest(); }

  bool store_truths() {
    for (std::size_t row = 0; row < parts_.size(); ++row) {
      store(parts_[row] + offset_, !column_.is_null(row) && column_.truth(row));
    }
    return true;
  }

  bool store_exact() {
    if (to_.kind == Kind::date && from_.scale == 0) {
      return store_integers([](auto value, std::int64_t& number) {
        if (value < 1000'01'01 || value > 9999'12'31) return value == 0;
        number = std::to_underlying(from_yyyymmdd(static_cast<std::int64_t>(value)).value_or(Date::initial));
        return number != 0;
      });
    }
    if (to_.kind == Kind::fixed && to_.width() == 16 && from_.width == 16 && to_.scale == from_.scale) {
      return store_each<Int128, Int128>([limit = powers_of_ten[to_.length]](Int128 value, Int128& number) {
        number = value;
        return value > -limit && value < limit;
      });
    }
    return is_exact() && store_scaled(to_.scale - from_.scale, smallest(), largest());
  }

  bool store_reals() {
    if (to_.kind == Kind::real) {
      const auto finite = [](double value, double& real) { return std::isfinite(real = value + 0.0); };
      return from_.width == 8 ? store_each<double, double>(finite)
                              : from_.width == 4 && store_each<float, double>(finite);
    }
    if (!is_exact() || from_.width != 8 || to_.scale > digits_in_a_word) return false;
    // No two decimals of up to 15 digits give the same double, so one that gives this double is its shortest form.
    constexpr std::int64_t largest_sure = 999'999'999'999'999;
    const auto most = static_cast<double>(std::min(largest(), largest_sure));
    const double least = to_.kind == Kind::numc ? 0 : -most;
    return store_words<double>(
        [=, unit = static_cast<double>(word_power(to_.scale))](double value, std::int64_t& number) {
          const double scaled = std::nearbyint(value * unit);
          if (scaled / unit != value || scaled < least || scaled > most) return false;
          number = static_cast<std::int64_t>(scaled);
          return true;
        });
  }

  bool store_timestamps() {
    if (to_.kind == Kind::date) {
      return store_integers(Divided{std::to_underlying(Time::end_of_day) * word_power(from_.scale), days()});
    }
    constexpr int microsecond_scale = 6;
    return to_.kind == Kind::timestamp &&
           store_scaled(microsecond_scale - from_.scale, days().least * microseconds_per_day,
                        (days().most + 1) * microseconds_per_day - 1, days().shift * microseconds_per_day);
  }

  /// Multiplies by ten to the power of `exponent`, takes the results from `least` to `most`, and adds `shift`.
  bool store_scaled(int exponent, std::int64_t least, std::int64_t most, std::int64_t shift = 0) {
    if (std::abs(exponent) > digits_in_a_word) return false;
    const std::int64_t power = word_power(std::abs(exponent));
    if (exponent < 0) return store_integers(Divided{power, {least, most, 1, shift}});
    return store_integers(Linear{least / power, most / power, power, shift});
  }

  template <typename Convert>
  bool store_integers(Convert convert) {
    const bool is_unsigned = from_.family == Family::unsigned_integer;
    switch (from_.width) {
      case 1: return is_unsigned ? store_widened<std::uint8_t>(convert) : store_widened<std::int8_t>(convert);
      case 2: return is_unsigned ? store_widened<std::uint16_t>(convert) : store_widened<std::int16_t>(convert);
      case 4: return is_unsigned ? store_widened<std::uint32_t>(convert) : store_widened<std::int32_t>(convert);
      case 8: return is_unsigned ? store_widened<std::uint64_t, Int128>(convert) : store_words<std::int64_t>(convert);
      default: return from_.width == 16 && store_words<Int128>(convert);
    }
  }

  template <typename From, typename Wide = std::int64_t, typename Convert>
  bool store_widened(Convert convert) {
    return store_words<From>([=](From value, std::int64_t& number) { return convert(Wide{value}, number); });
  }

  template <typename From, typename Convert>
  bool store_words(Convert convert) {
    return store_each<From, std::int64_t>(convert);
  }

  /// Values under nulls are converted like any other and then overwritten, which saves a branch that is hard to
  /// predict.
  template <typename From, typename Result, typename Convert>
  bool store_each(Convert convert) {
    // Copies, since a store through `char*` might change any member as far as the compiler knows.
    const char* const values = column_.values();
    const std::span<char* const> parts = parts_;
    const std::uint32_t offset = offset_;
    const std::uint32_t width = to_.width();
    const auto put = [=](std::size_t row, Result result) {
      if (!std::is_same_v<Result, std::int64_t> || width == 8) return store(parts[row] + offset, result);
      if (width == 4) return store(parts[row] + offset, static_cast<std::int32_t>(result));
      store(parts[row] + offset, static_cast<Int128>(result));
    };
    for (std::uint32_t row = 0; row < parts.size(); ++row) {
      Result result = 0;
      if (!convert(load<From>(values + row * sizeof(From)), result)) [[unlikely]] {
        if (!column_.is_null(row)) left_.push_back(row);
      }
      put(row, result);
    }
    column_.for_each_null(parts.size(), [&](std::size_t row) { put(row, 0); });
    return true;
  }

  const ArrowColumn& column_;
  const ArrowType& from_;
  Type to_;
  std::span<char* const> parts_;
  std::uint32_t offset_;
  std::vector<std::uint32_t>& left_;
};

}  // namespace

void store_values(const ArrowColumn& column, Type to, std::span<char* const> parts, std::uint32_t offset,
                  std::vector<std::uint32_t>& left) {
  if (ValueStore(column, to, parts, offset, left).run()) return;
  for (std::uint32_t row = 0; row < parts.size(); ++row) left.push_back(row);
}

}  // namespace bwchain
