#include "compiler/codegen/arithmetic.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "compiler/program/operations.h"
#include "stdlib/primitives/calendar.h"

namespace bwchain::codegen {
namespace {

using ir::Op;

bool is_scaled_integer(Type type) { return type.kind >= Kind::numc && type.kind <= Kind::fixed; }
int digits_of(Type type) { return type.kind == Kind::integer ? int_digits : type.length; }

Value type_word(Emitter& code, Type type) { return code.integer(code.number(std::bit_cast<std::int64_t>(type))); }

Value convert_natively(Emitter& code, const Builtin& how, const Value& value, Type to) {
  const Value arguments[] = {value, type_word(code, value.type), type_word(code, to)};
  return code.native(how, arguments, to);
}

Word is_outside(Word number, Type type) {
  if (type.kind == Kind::integer) return ~number.resized(64).resized(128).is(number.resized(128));
  const Int128 largest = powers_of_ten[type.length] - 1;
  if (type.length >= int_digits) number = number.resized(128);
  return number.like(largest).is_less(number) | number.is_less(type.kind == Kind::numc ? 0 : -largest);
}

/// Has the native conversion say why `value` does not fit.
void refuse_if(Emitter& code, Word condition, const Value& value, Type to) {
  code.when(
      condition,
      [&] {
        convert_natively(code, operations::convert, value, to);
        code.fault();
      },
      true);
}

/// Half away from zero.
Word rounded_quotient(Emitter& code, Word dividend, Word divisor) {
  const Word quotient = dividend / divisor;
  const Word rest = dividend - quotient * divisor;
  const auto magnitude = [&](Word word) { return code.select(word.is_less(0), word.like(0) - word, word); };
  const Word goes_up = ~magnitude(rest).is_below_unsigned(magnitude(divisor) - magnitude(rest));
  const Word step = code.select(dividend.is_less(0).is(divisor.is_less(0)), quotient.like(1), quotient.like(-1));
  return quotient + code.select(goes_up, step, quotient.like(0));
}

/// For a 128-bit dividend and a divisor that fits 64 bits. Dividing in 128 bits is slow, and seldom needed.
Word wide_rounded_quotient(Emitter& code, Word dividend, Word divisor) {
  const Type wide = Type::fixed(max_digits, 0);
  const auto in_bits = [&](unsigned bits) {
    return Value{wide, rounded_quotient(code, dividend.resized(bits), divisor.resized(bits)).resized(128)};
  };
  return code
      .choose(
          is_outside(dividend, Type::fixed(int_digits - 1, 0)), wide, [&] { return in_bits(128); },
          [&] { return in_bits(64); }, true)
      .first;
}

Value rescale(Emitter& code, const Value& value, Type to) {
  const Type from = value.type;
  const int shift = to.scale - from.scale;
  if (digits_of(from) + shift > max_digits || -shift >= int_digits)
    return convert_natively(code, operations::convert, value, to);
  Word number = value.first;
  if (shift > 0) {
    number = number.resized(digits_of(from) + shift < int_digits ? 64 : 128) * powers_of_ten[shift];
  } else if (shift < 0) {
    const Word divisor = code.number(powers_of_ten[-shift]);
    number =
        bits_of(from) > 64 ? wide_rounded_quotient(code, number, divisor) : rounded_quotient(code, number, divisor);
  }
  const int digits = digits_of(from) + shift + (shift < 0 ? 1 : 0);
  const int room = to.kind == Kind::integer ? int_digits - 1 : to.length;
  if (digits > room || (to.kind == Kind::numc && from.kind != Kind::numc))
    refuse_if(code, is_outside(number, to), value, to);
  return {to, number.resized(bits_of(to))};
}

Value fit_text(Emitter& code, Value value, Type to) {
  const Type from = value.type;
  value.type = to;
  if (to == string_type ||
      (from.kind == Kind::chars && from.length <= to.length && (!to.alpha || to.alpha == from.alpha)))
    return value;
  const auto natively = [&] {
    const Value arguments[] = {value, type_word(code, to)};
    return code.native(operations::fit_text, arguments, to);
  };
  if (to.alpha) return natively();
  if (value.known_text && value.known_text->size() <= to.length && !value.known_text->ends_with(' ')) return value;
  value.known_text.reset();
  Word needs_work = code.number(to.length).is_less(value.second);
  if (from == string_type) {
    const Word last = value.first + code.select(value.second.is(0), value.second, value.second - 1);
    needs_work = needs_work | last.load(1).is(' ');
  }
  return code.choose(needs_work, to, natively, [&] { return value; }, true);
}

Value whole_division(Emitter& code, Op op, Word dividend, Word divisor) {
  code.fault_if(divisor.is(0) & ~dividend.is(0), "division by zero");
  const Word would_trap = divisor.is(-1) & dividend.is(std::numeric_limits<std::int64_t>::min());
  if (op == Op::whole_quotient && divisor.known().value_or(-1) == -1)
    code.fault_if(would_trap, "the result does not fit int");
  const Word safe =
      divisor.known().value_or(0) > 0 ? divisor : code.select(divisor.is(0) | would_trap, divisor.like(1), divisor);
  const Word rest = dividend % safe;
  const Word sign = code.select(safe.is_less(0), safe.like(-1), safe.like(1));
  const Word adjustment = code.select(rest.is_less(0), sign, safe.like(0));
  return code.integer(op == Op::remainder ? rest + adjustment * safe : dividend / safe - adjustment);
}

Value calculate_real(Emitter& code, Op op, Word left, Word right) {
  if (op == Op::divide) {
    code.fault_if(right.is(0) & ~left.is(0), "division by zero");
    right = code.select(right.is(0), right.like(1), right);
  }
  const Word result = op == Op::add        ? left + right
                      : op == Op::subtract ? left - right
                      : op == Op::multiply ? left * right
                                           : left / right;
  code.fault_if(~result.is_finite(), "the result does not fit float");
  // Adding zero turns minus zero into zero, so that equal floats are equal bytes.
  return {float_type, result + code.real(0)};
}

const Builtin& decimal_operation(Op op) {
  switch (op) {
    case Op::add: return operations::add;
    case Op::subtract: return operations::subtract;
    case Op::multiply: return operations::multiply;
    case Op::divide: return operations::divide;
    case Op::whole_quotient: return operations::whole_quotient;
    default: return operations::remainder;
  }
}

Word is_wide(const Value& decimal) { return is_outside(decimal.first, int_type); }

/// Ten to the power of `exponent`, for one from 0 to 18.
Word power_of_ten(Emitter& code, Word exponent) {
  if (const std::optional<Int128> known = exponent.known())
    return code.number(powers_of_ten[static_cast<std::size_t>(std::clamp<Int128>(*known, 0, int_digits - 1))]);
  const Word table = code.bytes({reinterpret_cast<const char*>(powers_of_ten.data()), int_digits * sizeof(Int128)});
  return (table + exponent * sizeof(Int128)).load(8);
}

Word is_large_exponent(Word exponent) { return exponent.like(int_digits - 1).is_below_unsigned(exponent); }

/// Two decs brought to their larger scale. Where that is `is_hard`, the coefficients are of no use.
struct Aligned {
  Word is_hard;
  std::function<Word(const Value&)> coefficient;
  Word scale;
};

Aligned aligned(Emitter& code, const Value& left, const Value& right) {
  const Word scale = code.select(left.second.is_less(right.second), right.second, left.second);
  const auto coefficient = [&code, scale](const Value& decimal) {
    return decimal.first.resized(64).resized(128) * power_of_ten(code, scale - decimal.second).resized(128);
  };
  return {is_wide(left) | is_wide(right) | is_large_exponent(scale * 2 - left.second - right.second), coefficient,
          scale};
}

/// Coefficients of 64 bits give results within 38 digits, with no rounding.
Value calculate_decimal(Emitter& code, Op op, const Value& left, const Value& right) {
  const auto natively = [&] { return code.native(decimal_operation(op), {left, right}); };
  if (op == Op::multiply) {
    const Word scale = left.second + right.second;
    const auto product = [&] {
      return Value{decimal_type, left.first.resized(64).resized(128) * right.first.resized(64).resized(128), scale};
    };
    return code.choose(is_wide(left) | is_wide(right) | scale.like(max_decimal_scale).is_less(scale), decimal_type,
                       natively, product, true);
  }
  if (op != Op::add && op != Op::subtract) return natively();
  const Aligned both = aligned(code, left, right);
  const auto sum = [&] {
    const Word first = both.coefficient(left);
    return Value{decimal_type, op == Op::add ? first + both.coefficient(right) : first - both.coefficient(right),
                 both.scale};
  };
  return code.choose(both.is_hard, decimal_type, natively, sum, true);
}

Word coefficient_at(Emitter& code, const Value& decimal, int scale) {
  const Type wide = operations::rescale.result;
  const Word surplus = decimal.second - scale;
  const auto natively = [&] { return code.native(operations::rescale, {decimal, code.integer(code.number(scale))}); };
  const auto rounded = [&] {
    return Value{wide, rounded_quotient(code, decimal.first.resized(64), power_of_ten(code, surplus)).resized(128)};
  };
  return code.choose(is_wide(decimal) | is_large_exponent(surplus), wide, natively, rounded, true).first;
}

/// Negative, zero or positive.
Word order_of(Emitter& code, const Value& left, const Value& right) {
  if (left.type.is_text()) return code.native(operations::compare_texts, {left, right}).first;
  const Type wide = Type::fixed(max_digits, 0);
  const Aligned both = aligned(code, left, right);
  const auto natively = [&] {
    return Value{wide, code.native(operations::compare_decimals, {left, right}).first.resized(128)};
  };
  return code
      .choose(
          both.is_hard, wide, natively, [&] { return Value{wide, both.coefficient(left) - both.coefficient(right)}; },
          true)
      .first;
}

}  // namespace

Value convert(Emitter& code, const Value& value, Type to) {
  const Type from = value.type;
  if (from == to) return value;
  if (from.is_text() && to.is_text()) return fit_text(code, value, to);
  if (is_scaled_integer(from) && is_scaled_integer(to)) return rescale(code, value, to);
  if (is_scaled_integer(from) && to == decimal_type) return {to, value.first.resized(128), code.number(from.scale)};
  if (from == int_type && to == float_type) return {to, value.first.to_real()};
  if (from == timestamp_type && to == date_type) return {to, value.first / microseconds_per_day};
  if (from == decimal_type && is_scaled_integer(to)) {
    const Word number = coefficient_at(code, value, to.scale);
    refuse_if(code, is_outside(number, to), value, to);
    return {to, number.resized(bits_of(to))};
  }
  return convert_natively(code, operations::convert, value, to);
}

Value convert_key(Emitter& code, const Value& value, Type to) {
  return convert_natively(code, operations::convert_key, value, to);
}

Value calculate(Emitter& code, Op op, const Value& left, const Value& right, Type result) {
  if (result == decimal_type) {
    return calculate_decimal(code, op, convert(code, left, decimal_type), convert(code, right, decimal_type));
  }
  if (result == float_type) return calculate_real(code, op, left.first, right.first);
  if (op == Op::whole_quotient || op == Op::remainder) return whole_division(code, op, left.first, right.first);

  const Word a = left.first.resized(bits_of(result));
  const Word b = right.first.resized(bits_of(result));
  // The checker gives a fixed result room for every digit, but for a running total.
  const bool cannot_overflow = result.kind == Kind::fixed && (result.length < max_digits || op == Op::multiply);
  if (cannot_overflow) return {result, op == Op::add ? a + b : op == Op::subtract ? a - b : a * b};

  const auto [number, has_overflowed] = a.checked(op == Op::add ? '+' : op == Op::subtract ? '-' : '*', b);
  if (result == date_type) {
    const Word is_no_date =
        number.like(static_cast<int>(Date::last)).is_below_unsigned(number) | (number.is(0) & ~a.is(0));
    code.fault_if(has_overflowed | is_no_date, "the result lies outside the dates from 0001-01-01 to 9999-12-31");
  } else if (result == int_type) {
    code.fault_if(has_overflowed, "the result does not fit int");
  } else {
    code.fault_if(has_overflowed | is_outside(number, result), "the result has more than 38 digits");
  }
  return {result, number};
}

bool can_divide_into(Type dividend, Type divisor, Type to) {
  // With a divisor below 10^19, a quotient that is no tie lies more than 10^-20 of the last place away from one. A
  // result of 18 digits leaves 20 more among the 38, so rounding to those first changes nothing.
  const int shift = to.scale + divisor.scale - dividend.scale;
  return is_scaled_integer(dividend) && is_scaled_integer(divisor) && to.kind == Kind::fixed &&
         to.length < int_digits && bits_of(divisor) == 64 && shift >= 0 && digits_of(dividend) + shift <= max_digits;
}

Value divide_into(Emitter& code, const Value& dividend, const Value& divisor, Type to) {
  const Word scaled = dividend.first.resized(128) * powers_of_ten[to.scale + divisor.type.scale - dividend.type.scale];
  const Word is_zero = divisor.first.is(0);
  const Word quotient = wide_rounded_quotient(code, scaled, code.select(is_zero, divisor.first.like(1), divisor.first));
  const auto in_two_steps = [&] {
    return convert_natively(code, operations::convert, calculate(code, Op::divide, dividend, divisor, decimal_type),
                            to);
  };
  return code.choose(
      is_zero | is_outside(quotient, to), to, in_two_steps, [&] { return Value{to, quotient.resized(64)}; }, true);
}

Word is_equal(Emitter& code, const Value& left, const Value& right) {
  if (left.type == decimal_type) return order_of(code, left, right).is(0);
  if (!left.type.is_text()) return left.first.is(right.first);
  if (left.known_text && right.known_text) return code.truth(*left.known_text == *right.known_text);
  if (left.known_text) return is_equal(code, right, left);

  // Short texts are compared as one word, with no branch and no call.
  const Word same_size = left.second.is(right.second);
  if (right.known_text && right.known_text->size() <= sizeof(std::uint64_t)) {
    std::uint64_t word = 0;
    std::memcpy(&word, right.known_text->data() ? right.known_text->data() : "", right.known_text->size());
    const UInt128 mask = (UInt128{1} << (8 * right.known_text->size())) - 1;
    return same_size & (left.first.load(8) & code.number(static_cast<Int128>(mask))).is(word);
  }
  const auto same_bytes = [&] { return Value{bool_type, left.first.has_same_bytes(right.first, right.second)}; };
  return code.choose(same_size, bool_type, same_bytes, [&] { return Value{bool_type, code.truth(false)}; }).first;
}

Word is_less(Emitter& code, const Value& left, const Value& right) {
  if (left.type.is_text() || left.type == decimal_type) return order_of(code, left, right).is_less(0);
  return left.first.is_less(right.first);
}

}  // namespace bwchain::codegen
