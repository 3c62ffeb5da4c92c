#include "compiler/check/abap/conversions.h"

#include <limits>

#include "compiler/check/abap/exceptions.h"
#include "compiler/check/expressions.h"
#include "compiler/check/typing.h"
#include "compiler/program/values.h"
#include "stdlib/primitives/abap_conversion.h"

namespace bwchain::abap {
namespace {

using enum Letter;

Node date_constant(Date date) { return constant(Datum::of_number(std::to_underlying(date)), date_type); }

Node as(Lowering& lowering, Node node, Type type, std::string_view exception = conversion_overflow) {
  if (node.type == type) return node;
  return lowering.raising(exception, converted(lowering.scope, std::move(node), type));
}

Node day_number_of(Lowering& lowering, Value value) {
  if (value.node.type != date_type) return invoke(lowering, "day_number", {text_of(lowering, std::move(value))});
  const Node date = lowering.now(std::move(value.node));
  return choice(less(date, date_constant(first_gregorian_day)),
                invoke(lowering, "day_number", {invoke(lowering, "date_text", {date})}),
                plus(make(Op::subtract, int_type, {}, date, initial(date_type)), integer(1)));
}

Node day_with_number(Lowering& lowering, Node value) {
  const Node number = lowering.now(std::move(value));
  Node is_gregorian = both(less(integer(std::to_underlying(first_gregorian_day)), number),
                           less(number, integer(std::to_underlying(Date::last) + 2)));
  return choice(std::move(is_gregorian), make(Op::add, date_type, {}, initial(date_type), minus(number, integer(1))),
                invoke(lowering, "date_in", {invoke(lowering, "day_text", {number})}));
}

Node text_of_number(Lowering& lowering, Value value, int length) {
  const Letter letter = value.scalar.letter;
  const char* const format = letter == f          ? "scientific_text"
                             : letter == decfloat ? "mathematical_text"
                                                  : "commercial_text";
  return lowering.raising(conversion_overflow,
                          invoke(lowering, format, {number_of(lowering, std::move(value)), integer(length)}));
}

/// A date or time fills an n field from the left.
Node leading_digits_of(Lowering& lowering, Value value, int length) {
  const int surplus = value.scalar.length - length;
  if (value.node.type == date_type && surplus >= 0) {
    Node digits = invoke(lowering, "date_digits", {std::move(value.node)});
    if (surplus > 0)
      digits = make(Op::whole_quotient, int_type, {}, std::move(digits),
                    integer(static_cast<std::int64_t>(powers_of_ten[surplus])));
    return converted(lowering.scope, std::move(digits), Type::numc(length));
  }
  Node text = invoke(lowering, "pad_right", {text_of(lowering, std::move(value)), integer(length), lowering.text("0")});
  text = invoke(lowering, "left", {std::move(text), integer(length)});
  return converted(lowering.scope, invoke(lowering, "digits_in", {std::move(text), integer(length)}),
                   Type::numc(length));
}

/// Of the exact types, only a decfloat34 takes a text with an exponent.
Node decfloat_in(Lowering& lowering, Value value) {
  const Node text = lowering.now(text_of(lowering, std::move(value)));
  const auto read = [&](Node digits) {
    return converted(lowering.scope, number_of(lowering, string_value(std::move(digits))), decimal_type);
  };
  const Node mark = invoke(lowering, "first_among", {text, lowering.text("Ee")});
  if (mark.op == Op::constant && mark.constant.number < 0) return read(text);
  Node is_scientific = both(less(integer(0), mark),
                            invoke(lowering, "matches", {text, lowering.text("^ *[-+]?[0-9.]+[Ee][-+]?[0-9]+ *$")}));
  Node scaled = lowering.captured([&] {
    Node exponent = integer_of(lowering, string_value(invoke(lowering, "substring", {text, plus(mark, integer(1))})));
    Node factor = lowering.raising(conversion_overflow,
                                   invoke(lowering, "pow", {read(lowering.text("10")), std::move(exponent)}));
    Node mantissa = read(invoke(lowering, "left", {text, mark}));
    return lowering.raising(conversion_overflow,
                            arithmetic(lowering.scope, "*", std::move(mantissa), std::move(factor), lowering.place));
  });
  return choice(std::move(is_scientific), std::move(scaled), lowering.captured([&] { return read(text); }));
}

/// A number is rounded and loses its sign, and the last digits are kept.
Node digits_of(Lowering& lowering, Value value, int length) {
  const Type to = Type::numc(length);
  if (value.scalar.letter == d || value.scalar.letter == t)
    return leading_digits_of(lowering, std::move(value), length);
  if (value.scalar.letter == decfloat)
    return as(lowering,
              invoke(lowering, "abs",
                     {as(lowering, as(lowering, std::move(value.node), Type::fixed(length, 0)), decimal_type)}),
              to);
  if (value.scalar.letter != n && !value.scalar.is_numeric())
    return converted(lowering.scope,
                     invoke(lowering, "digits_in", {text_of(lowering, std::move(value)), integer(length)}), to);
  if (value.scalar.letter == n && value.scalar.length <= length)
    return converted(lowering.scope, std::move(value.node), to);

  Node number = number_of(lowering, std::move(value));
  const Type from = number.type;
  const bool is_small = length < int_digits &&
                        (from == int_type || (from.kind == Kind::fixed && from.length - from.scale < int_digits - 1));
  if (!is_small) {
    Node text = converted(lowering.scope, as(lowering, std::move(number), Type::fixed(max_digits, 0)), string_type);
    return converted(lowering.scope, invoke(lowering, "digits_in", {std::move(text), integer(length)}), to);
  }
  Node magnitude = invoke(lowering, "abs", {converted(lowering.scope, std::move(number), int_type)});
  return converted(lowering.scope,
                   make(Op::remainder, int_type, {}, std::move(magnitude),
                        integer(static_cast<std::int64_t>(powers_of_ten[length]))),
                   to);
}

Node characters_of(Lowering& lowering, Value value, int length) {
  if (value.scalar.is_numeric()) return text_of_number(lowering, std::move(value), length);
  const bool fits = value.scalar.has_fixed_length() && value.scalar.length <= length;
  if (fits && value.scalar.letter == c) return std::move(value.node);
  Node text = text_of(lowering, std::move(value));
  return fits ? text : invoke(lowering, "cut", {std::move(text), integer(length)});
}

/// A constant is held as a date or time if it is one.
Node moment_of(Lowering& lowering, Value value, Scalar to) {
  const bool is_date = to.letter == d;
  if (value.scalar.is_numeric()) {
    Node number = as(lowering, number_of(lowering, std::move(value)), int_type);
    return is_date ? day_with_number(lowering, std::move(number)) : invoke(lowering, "time_at", {std::move(number)});
  }
  if (value.scalar.letter == (is_date ? t : d))
    lowering.refuse(lowering.place, "a date and a time cannot be converted to one another");
  const bool is_string = value.scalar.letter == string;
  Node text = lowering.now(text_of(lowering, std::move(value)));
  const Node zeros = lowering.text(std::string(to.length, '0'));
  if (!is_date) text = concatenation(lowering.scope, {std::move(text), zeros}, lowering.place);
  if (is_date && is_string && text.op != Op::constant) text = choice(is_zero(text), zeros, text);
  if (is_date && is_string && text.op == Op::constant && text.constant.text().empty()) text = zeros;
  text = invoke(lowering, "cut", {std::move(text), integer(to.length)});
  if (text.op != Op::constant || text.constant.text().empty()) return text;
  Node moment = invoke(lowering, is_date ? "date_in" : "time_in", {text});
  return moment.op == Op::constant ? moment : text;
}

Node ordered(Lowering& lowering, std::string_view sign, Node left, Node right) {
  return comparison(lowering.scope,
                    sign == "="    ? "=="
                    : sign == "<>" ? "!="
                                   : sign,
                    std::move(left), std::move(right), {});
}

/// The constant as `other` is held, if that makes no difference to an equality.
std::optional<Node> held_like(Lowering& lowering, const Value& fixed, const Value& other) {
  const Type held = other.node.type;
  if (fixed.node.op != Op::constant || !fixed.node.type.is_text() || held.is_text() || held.is_numeric())
    return std::nullopt;
  const Node candidate = lowering.captured([&] { return held_in(lowering, {fixed.node, other.scalar}, held); });
  if (candidate.op != Op::constant) return std::nullopt;
  const Node back = text_of(lowering, {candidate, other.scalar});
  return back.op == Op::constant && back.constant.text() == fixed.node.constant.text() ? std::optional(candidate)
                                                                                       : std::nullopt;
}

}  // namespace

Value string_value(Node text) { return {std::move(text), string_scalar}; }
Value integer_value(Node number) { return {std::move(number), integer_scalar}; }

Value initial_value(Lowering& lowering, const Leaf& leaf) {
  const bool is_zeros = leaf.held.is_text() && (leaf.scalar.letter == d || leaf.scalar.letter == t);
  return {is_zeros ? converted(lowering.scope, lowering.text(std::string(leaf.scalar.length, '0')), leaf.held)
                   : initial(leaf.held),
          leaf.scalar};
}

Node text_of(Lowering& lowering, Value value) {
  if (value.scalar.is_numeric()) return text_of_number(lowering, std::move(value), 0);
  Node& node = value.node;
  switch (node.type.kind) {
    case Kind::boolean:
      return node.op == Op::constant ? lowering.text(node.constant.number ? "X" : "")
                                     : choice(std::move(node), lowering.text("X"), lowering.text(""));
    case Kind::numc: return invoke(lowering, "digit_text", {std::move(node), integer(value.scalar.length)});
    case Kind::date: return invoke(lowering, "date_text", {std::move(node)});
    case Kind::time: return invoke(lowering, "time_text", {std::move(node)});
    default: return converted(lowering.scope, std::move(node), string_type);
  }
}

Node full_text_of(Lowering& lowering, Value value) {
  const Scalar scalar = value.scalar;
  const bool is_trimmed = scalar.has_fixed_length() && (scalar.letter == c || value.node.type.is_text());
  Node text = text_of(lowering, std::move(value));
  return is_trimmed ? invoke(lowering, "padded", {std::move(text), integer(scalar.length)}) : text;
}

Node number_of(Lowering& lowering, Value value, bool as_float) {
  Node number;
  if (value.scalar.letter == d) {
    number = day_number_of(lowering, std::move(value));
  } else if (value.scalar.letter == t) {
    number = invoke(lowering, value.node.type == time_type ? "seconds_of" : "second_number", {value.node});
  } else if (value.scalar.letter == n) {
    number = converted(lowering.scope, std::move(value.node), Type::fixed(value.scalar.length, 0));
  } else if (!value.scalar.is_numeric()) {
    number = lowering.raising(
        no_number, invoke(lowering, as_float ? "real_in" : "number_in", {text_of(lowering, std::move(value))}));
    if (number.op == Op::constant && !as_float)
      number = number_literal(lowering.scope, printed(number.constant, decimal_type), number.span);
  } else {
    number = value.node.type == timestamp_type ? invoke(lowering, "stamp_digits", {value.node}) : std::move(value.node);
  }
  return as_float ? converted(lowering.scope, std::move(number), float_type) : number;
}

Node integer_of(Lowering& lowering, Value value) { return moved(lowering, std::move(value), integer_scalar).node; }

Node within_integer(Lowering& lowering, Node number, std::string_view exception) {
  using Limits = std::numeric_limits<std::int32_t>;
  if (number.op == Op::constant && number.constant.number >= Limits::min() && number.constant.number <= Limits::max())
    return number;
  number = lowering.now(std::move(number));
  lowering.require(negation(either(less(number, integer(Limits::min())), less(integer(Limits::max()), number))),
                   exception, "the number does not fit the type i");
  return number;
}

Value moved(Lowering& lowering, Value value, Scalar to) {
  if (value.scalar == to && (to.letter != p || value.from)) return value;
  const Letter from = value.scalar.letter;
  switch (to.letter) {
    case c: return {characters_of(lowering, std::move(value), to.length), to};
    case n: return {digits_of(lowering, std::move(value), to.length), to};
    case d:
    case t: return {moment_of(lowering, std::move(value), to), to};
    case string: return string_value(text_of(lowering, std::move(value)));
    default: break;
  }
  if (to.letter == decfloat && (from == c || from == string)) return {decfloat_in(lowering, std::move(value)), to};
  Node number = as(lowering, number_of(lowering, std::move(value), to.letter == f), to.plain());
  const bool may_be_large = to.letter == i && from != d && from != t;
  return {may_be_large ? within_integer(lowering, std::move(number), conversion_overflow) : std::move(number), to};
}

Node held_in(Lowering& lowering, Value value, Type held) {
  if (value.node.type == held) return std::move(value.node);
  if (held == timestamp_type)
    return invoke(lowering, "stamp_in", {converted(lowering.scope, std::move(value.node), int_type)});
  if (held.is_numeric())
    return as(lowering, value.scalar.is_numeric() ? number_of(lowering, std::move(value)) : std::move(value.node),
              held);
  if (held == date_type || held == time_type)
    return invoke(lowering, held == date_type ? "date_in" : "time_in", {std::move(value.node)});
  return converted(lowering.scope,
                   value.node.type.is_text() ? std::move(value.node) : text_of(lowering, std::move(value)), held);
}

Node compared(Lowering& lowering, std::string_view sign, Value left, Value right) {
  const auto either_is = [&](Letter letter) { return left.scalar.letter == letter || right.scalar.letter == letter; };
  if (either_is(d) && either_is(t)) lowering.refuse(lowering.place, "a date cannot be compared with a time");
  const bool are_numbers =
      left.scalar.is_numeric() || right.scalar.is_numeric() || (either_is(n) && !either_is(d) && !either_is(t));
  if (are_numbers) {
    // A text is converted to the type of the number that it meets.
    for (auto [text, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
      if (text->scalar.letter != c && text->scalar.letter != string) continue;
      const Scalar own = other->scalar;
      if (own.letter == i || own.letter == int8) *text = moved(lowering, std::move(*text), {int8});
      if (own.letter != p || other->node.type.kind != Kind::fixed) continue;
      // A literal with no surplus decimals keeps its own, narrow type.
      const bool is_literal = text->node.op == Op::constant;
      Node number = number_of(lowering, std::move(*text));
      const bool stays =
          is_literal && number.op == Op::constant && number.type != decimal_type && number.type.scale <= own.decimals;
      *text = {stays ? std::move(number) : as(lowering, std::move(number), Type::fixed(max_digits, own.decimals)), own};
    }
    const bool as_float = either_is(f) && !either_is(decfloat);
    Node first = number_of(lowering, std::move(left), as_float);
    return ordered(lowering, sign, std::move(first), number_of(lowering, std::move(right), as_float));
  }
  for (auto [fixed, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
    if (other->node.type == bool_type && sign != "=" && sign != "<>") continue;
    const bool is_short_time =
        other->scalar.letter == t && fixed->scalar.letter <= n && fixed->scalar.length < time_scalar.length;
    if (is_short_time) {
      Node zeros = lowering.text(std::string(time_scalar.length - fixed->scalar.length, '0'));
      *fixed = {
          concatenation(lowering.scope, {full_text_of(lowering, std::move(*fixed)), std::move(zeros)}, lowering.place),
          time_scalar};
    }
    if (std::optional<Node> held = held_like(lowering, *fixed, *other)) *fixed = {std::move(*held), other->scalar};
  }
  if (left.node.type == right.node.type && !left.node.type.is_text() &&
      (left.node.type != bool_type || sign == "=" || sign == "<>"))
    return ordered(lowering, sign, std::move(left.node), std::move(right.node));
  Node first = text_of(lowering, std::move(left));
  return ordered(lowering, sign, std::move(first), text_of(lowering, std::move(right)));
}

}  // namespace bwchain::abap
