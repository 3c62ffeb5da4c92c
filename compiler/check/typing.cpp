#include "compiler/check/typing.h"

#include <algorithm>

#include "compiler/program/cell.h"
#include "compiler/program/values.h"

namespace bwchain::check {
namespace {

constexpr int any_length = Type::any_length;

bool is_textual(Type type) { return type.is_text() || type.kind == Kind::numc || type.kind == Kind::record_mode; }
bool is_whole(Type type) { return type.kind == Kind::integer || (type.kind == Kind::numc && type.length < int_digits); }

/// A quoted literal, or a choice among them: it takes the type of what it meets.
bool is_literal(const Node& node) {
  if (node.op == Op::choice) return is_literal(node.in[1]) && is_literal(node.in[2]);
  return node.op == Op::constant && node.type == string_type;
}

/// The fixed type that holds an int, numc or fixed value.
Type exact_type(const Node& node) {
  if (node.type.kind == Kind::fixed) return node.type;
  if (node.op == Op::constant) return Type::fixed(digit_count(node.constant.number), 0);
  return Type::fixed(node.type.kind == Kind::numc ? node.type.length : int_digits, 0);
}

Type fixed_if_it_fits(int digits, int scale) {
  return digits <= max_digits ? Type::fixed(digits, scale) : decimal_type;
}

Type common_number_type(const Node& left, const Node& right, int carry) {
  for (const Type loose : {float_type, decimal_type}) {
    if (left.type == loose || right.type == loose) return loose;
  }
  if (is_whole(left.type) && is_whole(right.type)) return int_type;
  const Type a = exact_type(left);
  const Type b = exact_type(right);
  const int scale = std::max(a.scale, b.scale);
  return fixed_if_it_fits(std::max(a.length - a.scale, b.length - b.scale) + carry + scale, scale);
}

/// In a comparison, text loses its trailing blanks against a char, and is padded against an alpha value or a numc.
Type common_text_type(Type left, Type right, bool compared) {
  const auto length = [](Type type) { return type == string_type ? any_length : std::max<int>(type.length, 1); };
  const auto padding = [](Type type) { return type.kind == Kind::numc ? type.length : type.alpha; };
  const int longer = std::max(length(left), length(right));
  if (compared) return Type::chars(longer, std::max(padding(left), padding(right)));
  if (longer == any_length) return string_type;
  return Type::chars(longer, std::max(left.alpha, right.alpha));
}

std::optional<Type> meeting_type(const Node& left, const Node& right, bool compared) {
  if (left.type == right.type) return left.type;
  for (const auto& [literal, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
    if (!is_literal(*literal)) continue;
    if (compared || !other->type.is_text()) return other->type;
    // An alpha value stays one, also when the alternative is a literal.
    if (other->type.alpha) return Type::chars(any_length, other->type.alpha);
  }
  if (left.type.kind == Kind::numc && right.type.kind == Kind::numc) {
    return Type::numc(std::max(left.type.length, right.type.length));
  }
  if (left.type.is_numeric() && right.type.is_numeric()) return common_number_type(left, right, 0);
  if (is_textual(left.type) && is_textual(right.type)) return common_text_type(left.type, right.type, compared);
  return std::nullopt;
}

/// For a value without quotes, where a quoted one would have the wanted type.
std::optional<std::string> quoting_cure(const Node& value, Type wanted) {
  const bool is_spelt_in_digits =
      !ir::contains(value, [](const Node& part) { return part.op != Op::constant && part.op != Op::subtract; });
  if (value.type != int_type || !is_spelt_in_digits) return std::nullopt;
  if (wanted == date_type) return "a date goes in quotes: \"2026-03-02\"";
  if (wanted.is_text() && value.op == Op::constant)
    return fmt::format("put it in quotes: \"{}\"", value.constant.number);
  return std::nullopt;
}

std::optional<std::string> converting_cure(const Node& value, Type wanted) {
  if (!can_convert(value.type, wanted) || wanted == bool_type || wanted == record_mode_type) return std::nullopt;
  const Type loose = wanted.is_text() ? string_type : wanted.kind == Kind::numc ? int_type : widened(wanted);
  return fmt::format("convert the {} with `{}(...)`", value.type, loose);
}

std::optional<std::string> operands_cure(std::string_view op, const Node& left, const Node& right) {
  const bool computes = op == "+" || op == "-" || op == "*" || op == "/" || op == "div" || op == "mod";
  if (op == "+" && left.type.is_text() && right.type.is_text()) return "join texts with `concat(a, b)` or \"{a}{b}\"";
  if (computes) {
    const auto& [text, other] = left.type.is_text() ? std::tie(left, right) : std::tie(right, left);
    if (!text.type.is_text()) return std::nullopt;
    return converting_cure(text, other.type == date_type ? date_type : decimal_type);
  }
  const bool left_gives_way = right.type == date_type || left.type.is_text();
  return quoting_cure(right, left.type).or_else([&] { return quoting_cure(left, right.type); }).or_else([&] {
    return left_gives_way ? converting_cure(left, right.type) : converting_cure(right, left.type);
  });
}

[[noreturn]] void refuse_with(Diagnostic& diagnostic, std::optional<std::string> cure) {
  throw Refusal(cure ? diagnostic.cure(*cure) : diagnostic);
}

[[noreturn]] void refuse_operands(Scope& scope, std::string_view op, const Node& left, const Node& right, Span span) {
  refuse_with(scope.script.report(span, mistakes::bad_operands, op, left.type, right.type),
              operands_cure(op, left, right));
}

/// Like `converted`, but a constant must fit.
Node fitted(Scope& scope, Node value, Type to) {
  if (value.op == Op::choice && is_literal(value)) {
    for (Node& branch : std::span(value.in).subspan(1)) branch = fitted(scope, std::move(branch), to);
    value.type = to;
    return value;
  }
  if (value.op == Op::constant) {
    const Outcome<Datum> fit = convert(value.constant, value.type, to, scope.script.program.constants);
    if (!fit) scope.script.refuse(value.span, mistakes::bad_literal, fit.error());
  }
  return converted(scope, std::move(value), to);
}

Node date_arithmetic(Scope& scope, std::string_view op, Node left, Node right, Span span) {
  if (op == "+" && right.type == date_type) std::swap(left, right);
  if (op == "-" && is_literal(left)) left = fitted(scope, std::move(left), date_type);
  if (op == "-" && is_literal(right)) right = fitted(scope, std::move(right), date_type);
  if (left.type == date_type && (op == "+" || op == "-")) {
    const Op operation = op == "+" ? Op::add : Op::subtract;
    if (is_whole(right.type)) {
      return make(operation, date_type, span, std::move(left), converted(scope, std::move(right), int_type));
    }
    if (op == "-" && right.type == date_type) return make(operation, int_type, span, std::move(left), std::move(right));
  }
  refuse_operands(scope, op, left, right, span);
}

}  // namespace

Node converted(Scope& scope, Node value, Type to) {
  if (value.type == to) return value;
  if (value.op == Op::constant) {
    const Outcome<Datum> fit = convert(value.constant, value.type, to, scope.script.program.constants);
    if (fit) return constant(*fit, to, value.span);
  }
  const Span span = value.span;
  return make(Op::convert, to, span, std::move(value));
}

bool is_assignable(const Node& value, Type to) {
  const Type from = value.type;
  return from == to || is_literal(value) || (from.is_numeric() && to.is_numeric()) ||
         (is_textual(from) && is_textual(to) && can_convert(from, to));
}

Node assigned(Scope& scope, Node value, Type to) {
  if (!is_assignable(value, to)) {
    refuse_with(scope.script.report(value.span, mistakes::wrong_type, to, value.type),
                quoting_cure(value, to).or_else([&] { return converting_cure(value, to); }));
  }
  return fitted(scope, std::move(value), to);
}

Node as_key(Scope& scope, Node value, Type to) {
  const bool may_round = value.type.is_number() && to.is_numeric() && to != float_type &&
                         (value.type.scale > to.scale || value.type == decimal_type || value.type == float_type);
  if (is_literal(value) || !is_assignable(value, to)) return assigned(scope, std::move(value), to);
  if (!may_round) return converted(scope, std::move(value), to);
  const Span span = value.span;
  return make(Op::convert_key, to, span, std::move(value));
}

std::optional<Type> common_type(const Node& left, const Node& right) { return meeting_type(left, right, false); }

void unify(Scope& scope, std::span<Node> values, std::string_view what) {
  Node widest{.op = Op::variable};
  const Node* so_far = &values.front();
  for (const Node& value : values.subspan(1)) {
    const std::optional<Type> type = common_type(*so_far, value);
    if (!type) refuse_operands(scope, what, *so_far, value, value.span);
    if (is_literal(*so_far) && is_literal(value)) continue;
    widest.type = *type;
    so_far = &widest;
  }
  const Type type = so_far->type;
  for (Node& value : values) value = fitted(scope, std::move(value), type);
}

void unify_for_ordering(Scope& scope, std::span<Node> values, std::string_view what) {
  Type compared = values.front().type;
  for (const Node& value : values) {
    if (is_textual(compared) && is_textual(value.type)) compared = common_text_type(compared, value.type, true);
  }
  unify(scope, values, what);
  if (!values.front().type.is_text() || !compared.alpha) return;
  for (Node& value : values) value = converted(scope, std::move(value), compared);
}

Node comparison(Scope& scope, std::string_view op, Node left, Node right, Span span) {
  if (left.type.is_number() && is_literal(right)) right = fitted(scope, std::move(right), decimal_type);
  if (right.type.is_number() && is_literal(left)) left = fitted(scope, std::move(left), decimal_type);
  const std::optional<Type> type = meeting_type(left, right, true);
  if (!type) refuse_operands(scope, op, left, right, span);
  left = fitted(scope, std::move(left), *type);
  right = fitted(scope, std::move(right), *type);
  if (op == ">" || op == "<=") std::swap(left, right);
  Node test = make(op == "==" || op == "!=" ? Op::equal : Op::less, bool_type, span, std::move(left), std::move(right));
  return op == "!=" || op == "<=" || op == ">=" ? negation(std::move(test)) : test;
}

Node arithmetic(Scope& scope, std::string_view op, Node left, Node right, Span span) {
  if (left.type == date_type || right.type == date_type) {
    return date_arithmetic(scope, op, std::move(left), std::move(right), span);
  }
  if (!left.type.is_numeric() || !right.type.is_numeric()) refuse_operands(scope, op, left, right, span);

  const auto apply = [&](Op operation, Type type, Type left_type, Type right_type) {
    return make(operation, type, span, converted(scope, std::move(left), left_type),
                converted(scope, std::move(right), right_type));
  };
  if (op == "+" || op == "-") {
    const Type type = common_number_type(left, right, 1);
    return apply(op == "+" ? Op::add : Op::subtract, type, type, type);
  }
  Type type = common_number_type(left, right, 0);
  if (op == "div" || op == "mod") {
    if (type != int_type) type = decimal_type;
    return apply(op == "div" ? Op::whole_quotient : Op::remainder, type, type, type);
  }
  const Op operation = op == "*" ? Op::multiply : Op::divide;
  if (type == float_type || type == decimal_type || (type == int_type && op == "*")) {
    return apply(operation, type, type, type);
  }
  const Type a = exact_type(left);
  const Type b = exact_type(right);
  if (op == "/")
    return apply(operation, decimal_type, left.type == int_type ? int_type : a, right.type == int_type ? int_type : b);
  type = fixed_if_it_fits(a.length + b.length, a.scale + b.scale);
  return type == decimal_type ? apply(operation, type, type, type) : apply(operation, type, a, b);
}

Node number_literal(Scope& scope, std::string_view digits, Span span) {
  const Outcome<Datum> value = read_cell(digits, decimal_type, scope.script.program.constants);
  if (!value) scope.script.refuse(span, mistakes::bad_literal, value.error());
  const Int128 number = value->number;
  if (!digits.contains('.') && number == static_cast<std::int64_t>(number)) return constant(*value, int_type, span);
  const Type type = fixed_if_it_fits(std::max(digit_count(number), value->scale), value->scale);
  return constant(type == decimal_type ? *value : Datum::of_number(number), type, span);
}

Type widened(Type type) {
  if (type.kind == Kind::fixed) return decimal_type;
  return type.kind == Kind::chars && !type.alpha ? string_type : type;
}

}  // namespace bwchain::check
