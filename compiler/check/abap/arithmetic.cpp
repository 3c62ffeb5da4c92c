#include "compiler/check/abap/arithmetic.h"

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/typing.h"

namespace bwchain::abap {
namespace {

using enum Letter;

constexpr std::string_view operators[] = {"+", "-", "*", "/", "div", "mod", "**", "negative", "positive"};
constexpr std::string_view overloaded[] = {"abs", "sign", "ceil", "floor", "trunc", "frac"};

Letter weight_of(Scalar scalar) {
  if (scalar.is_numeric()) return scalar.letter;
  return scalar.letter == d || scalar.letter == t ? i : p;
}

class Calculation {
 public:
  explicit Calculation(Lowering& lowering) : lowering_(lowering) {}

  void include(Scalar scalar) { type_ = std::max(type_, weight_of(scalar)); }

  void read_operands(const Term& term) {
    if (!is_calculation(term))
      return include(operands_.emplace(&term, lowering_.now(value_of(lowering_, term))).first->second.scalar);
    if (term.text == "**") include(float_scalar);
    for (const Term& part : term.parts) read_operands(part);
  }

  Node run(const Term& term) {
    if (!is_calculation(term)) return number(operands_.at(&term));
    Node first = run(term.parts.front());
    if (term.text == "positive") return first;
    if (term.text == "negative") return apply("-", number(integer_value(integer(0))), std::move(first));
    return term.kind == Term::Kind::call ? function(term.text, std::move(first))
                                         : apply(term.text, std::move(first), run(term.parts.back()));
  }

  Node number(Value value) {
    const Letter letter = value.scalar.letter;
    Node node = number_of(lowering_, std::move(value), type_ == f);
    if (type_ == decfloat) return converted(lowering_.scope, std::move(node), decimal_type);
    if (type_ != p || node.type != int_type) return node;
    const int digits = node.op == Op::constant ? digit_count(node.constant.number) : letter == i ? 10 : int_digits;
    return converted(lowering_.scope, std::move(node), Type::fixed(digits, 0));
  }

  Node apply(std::string_view sign, Node left, Node right) {
    const bool divides = sign == "/" || sign == "div" || sign == "mod";
    if (divides && lowering_.handler_of(zero_divide)) {
      left = lowering_.now(std::move(left));
      right = lowering_.now(std::move(right));
      lowering_.require(either(negation(is_zero(right)), is_zero(left)), zero_divide, "");
    }
    Node result =
        lowering_.raising(divides ? "" : arithmetic_overflow, operation(sign, std::move(left), std::move(right)));
    if (type_ > int8) return result;
    // Each step of an integer calculation is rounded.
    if (result.type != int_type)
      result = as(type_ == i ? as(std::move(result), Type::fixed(int_digits - 1, 0)) : std::move(result), int_type);
    return type_ == i && sign != "mod" ? within_integer(lowering_, std::move(result), arithmetic_overflow) : result;
  }

  Value result(Node node) const {
    if (type_ != p) return {std::move(node), {type_}};
    const Scalar scalar{p, 16, node.type.scale};
    return {std::move(node), scalar};
  }

 private:
  Node as(Node node, Type type) { return converted(lowering_.scope, std::move(node), type); }

  Node operation(std::string_view sign, Node left, Node right) {
    if (sign == "**") {
      Node power = invoke(lowering_, "pow", {as(std::move(left), float_type), as(std::move(right), float_type)});
      return type_ == f ? power : as(std::move(power), decimal_type);
    }
    const auto is_small_and_whole = [](Type type) {
      return type.kind == Kind::fixed && type.scale == 0 && type.length < int_digits;
    };
    const bool is_whole_division = sign == "div" || sign == "mod";
    if (is_whole_division && is_small_and_whole(left.type) && is_small_and_whole(right.type)) {
      const Type own = Type::fixed(std::max(left.type.length, right.type.length), 0);
      return as(arithmetic(lowering_.scope, sign, as(std::move(left), int_type), as(std::move(right), int_type),
                           lowering_.place),
                own);
    }
    Node node = arithmetic(lowering_.scope, sign, std::move(left), std::move(right), lowering_.place);
    return type_ == f ? as(std::move(node), float_type) : node;
  }

  Node function(std::string_view name, Node argument) {
    const Type own = argument.type;
    if (own == int_type && name != "abs" && name != "sign") return name == "frac" ? integer(0) : argument;
    std::vector<Node> arguments{own.kind == Kind::fixed ? as(std::move(argument), decimal_type) : std::move(argument)};
    const bool rounds = name == "ceil" || name == "floor" || name == "trunc";
    if (rounds) arguments.push_back(integer(0));
    Node result = invoke(lowering_, name, std::move(arguments));
    if (type_ == i && name == "abs") return within_integer(lowering_, std::move(result), arithmetic_overflow);
    if (own.kind != Kind::fixed) return as(std::move(result), own);
    return as(std::move(result), name == "sign"
                                     ? Type::fixed(1, 0)
                                     : Type::fixed(std::min(own.length + (rounds ? 1 : 0), max_digits), own.scale));
  }

  Lowering& lowering_;
  Letter type_ = i;
  std::map<const Term*, Value> operands_;
};

}  // namespace

bool is_calculation(const Term& term) {
  if (term.kind == Term::Kind::operation) return std::ranges::contains(operators, term.text);
  return term.kind == Term::Kind::call && std::ranges::contains(overloaded, term.text) && term.parts.size() == 1 &&
         term.parts.front().kind != Term::Kind::pair && term.parts.front().kind != Term::Kind::keyword;
}

Value calculated(Lowering& lowering, const Term& term, std::optional<Scalar> target) {
  Calculation calculation(lowering);
  // Such a function of one plain argument has that argument's type, whatever the target is.
  if (target && (term.kind != Term::Kind::call || is_calculation(term.parts.front()))) calculation.include(*target);
  calculation.read_operands(term);
  return calculation.result(calculation.run(term));
}

std::pair<Value, Value> calculated_together(Lowering& lowering, const Term& left, const Term& right) {
  Calculation calculation(lowering);
  calculation.read_operands(left);
  calculation.read_operands(right);
  Value first = lowering.now(calculation.result(calculation.run(left)));
  return {std::move(first), calculation.result(calculation.run(right))};
}

Value calculated(Lowering& lowering, std::string_view sign, Value target, Value operand) {
  Calculation calculation(lowering);
  calculation.include(target.scalar);
  calculation.include(operand.scalar);
  Node first = calculation.number(std::move(target));
  return calculation.result(calculation.apply(sign, std::move(first), calculation.number(std::move(operand))));
}

}  // namespace bwchain::abap
