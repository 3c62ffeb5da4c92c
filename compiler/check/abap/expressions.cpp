#include "compiler/check/abap/expressions.h"

#include "compiler/check/abap/arithmetic.h"
#include "compiler/check/abap/constructors.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/exceptions.h"
#include "compiler/check/abap/functions.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"
#include "compiler/check/abap/templates.h"
#include "compiler/check/expressions.h"
#include "compiler/check/typing.h"
#include "stdlib/primitives/text.h"

namespace bwchain::abap {
namespace {

using enum Term::Kind;

Value number_value(Lowering& lowering, const Term& term) {
  Node value = number_literal(lowering.scope, term.text, term.span);
  const bool is_small =
      value.type == int_type && value.constant.number == static_cast<std::int32_t>(value.constant.number);
  return {std::move(value), is_small ? integer_scalar : Scalar{Letter::p, 16}};
}

Value joined(Lowering& lowering, const Term& term) {
  std::vector<Node> texts;
  texts.reserve(term.parts.size());
  for (const Term& part : term.parts) texts.push_back(lowering.now(embedded_text(lowering, value_of(lowering, part))));
  return string_value(concatenation(lowering.scope, std::move(texts), term.span));
}

bool stands_for_data(const Term& term) {
  return term.kind == name || term.kind == table_body || term.kind == line || term.kind == constructor;
}

}  // namespace

Value text_literal(Lowering& lowering, std::string_view content) {
  constexpr std::size_t longest = 30'000;
  lowering.script.require_at_most(longest, content.size(), lowering.place, "bytes in a literal");
  const Scalar scalar{Letter::c, std::max(static_cast<int>(character_count(content)), 1)};
  return {converted(lowering.scope, lowering.text(content), scalar.plain()), scalar};
}

Data data_of(Lowering& lowering, const Term& term, const DataType* wanted) {
  const Nesting nesting(lowering.script, term.span);
  if (term.kind == constructor) return constructed(lowering, term, wanted);
  if (term.kind == line) {
    const Node number = line_number_in(lowering, term);
    lowering.require(has_line(lines_of(lowering, term.parts.front()), number), line_not_found,
                     "the table has no such line");
    return line_in(lowering, term, number);
  }
  if (stands_for_data(term)) return named_data(lowering, term);
  const bool has_scalar = wanted && wanted->shape == DataType::Shape::elementary;
  Data data = data_of(
      lowering, value_of(lowering, term, has_scalar ? std::optional(wanted->leaves.front().scalar) : std::nullopt));
  data.span = term.span;
  return data;
}

Value value_of(Lowering& lowering, const Term& term, std::optional<Scalar> wanted) {
  const Nesting nesting(lowering.script, term.span);
  if (stands_for_data(term))
    return value_of(lowering, data_of(lowering, term, wanted ? lowering.elementary(*wanted) : nullptr));
  if (is_calculation(term)) return calculated(lowering, term, wanted);
  switch (term.kind) {
    case number: return number_value(lowering, term);
    case text: return text_literal(lowering, term.text);
    case string: return string_value(lowering.text(term.text));
    case template_: return template_value(lowering, term, wanted);
    case call: return function_value(lowering, term);
    default:
      if (term.text == "&&") return joined(lowering, term);
      lowering.refuse(term.span, "a value is needed here{}",
                      term.kind == operation ? "; xsdbool( ) makes one of a condition" : "");
  }
}

}  // namespace bwchain::abap
