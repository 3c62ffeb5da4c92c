#include "compiler/check/intrinsics.h"

#include <limits>

#include "compiler/check/calls.h"
#include "compiler/check/expressions.h"
#include "compiler/check/fields.h"
#include "compiler/check/grouping.h"
#include "compiler/check/hierarchies.h"
#include "compiler/check/lookups.h"
#include "compiler/check/typing.h"
#include "compiler/program/marks.h"
#include "compiler/program/operations.h"
#include "compiler/program/values.h"

namespace bwchain::check {
namespace {

using Call = const ast::Expression&;
constexpr std::size_t many = std::numeric_limits<std::size_t>::max();

std::vector<Node> arguments(Scope& scope, Call call, std::size_t least, std::size_t most) {
  expect_arguments(scope.script, call, least, most);
  std::vector<Node> values;
  values.reserve(call.operands.size());
  for (const ast::Expression& argument : call.operands) values.push_back(check_value(scope, argument));
  return values;
}

Node only_argument(Scope& scope, Call call) { return std::move(arguments(scope, call, 1, 1).front()); }

Node explicitly_converted(Scope& scope, Node value, Type to) {
  if (!can_convert(value.type, to)) {
    scope.script.refuse(value.span, mistakes::wrong_type, fmt::format("something that converts to {}", to), value.type);
  }
  return converted(scope, std::move(value), to);
}

template <const Type& to>
Node conversion(Scope& scope, Call call) {
  return explicitly_converted(scope, only_argument(scope, call), to);
}

Node to_decimal(Scope& scope, Call call) {
  const std::size_t count = call.operands.size() == 1 ? 1 : 3;
  std::vector<Node> values = arguments(scope, call, count, count);
  if (count == 1) return explicitly_converted(scope, std::move(values[0]), decimal_type);

  ast::Type sized{.span = call.span, .name = {"dec", call.text_span}};
  for (const Node& size : std::span(values).subspan(1)) {
    if (size.op != Op::constant || size.type != int_type) {
      scope.script.refuse(size.span, mistakes::wrong_type, "a whole number that is written out", size.type);
    }
    sized.sizes.push_back(static_cast<int>(std::clamp<Int128>(size.constant.number, -1, max_digits + 1)));
  }
  // A number is rounded to fit, so a text is read as a number first.
  if (values[0].type.is_text()) values[0] = converted(scope, std::move(values[0]), decimal_type);
  return explicitly_converted(scope, std::move(values[0]), check_type(scope.script, sized));
}

Node extreme(Scope& scope, Call call) {
  std::vector<Node> values = arguments(scope, call, 2, many);
  unify_for_ordering(scope, values, call.text);
  std::vector<Node> steps;
  Node best = std::move(values.front());
  for (Node& value : std::span(values).subspan(1)) {
    const Node left = scope.share(std::move(best), steps);
    const Node right = scope.share(std::move(value), steps);
    best = choice(call.text == "least" ? less(right, left) : less(left, right), right, left);
  }
  steps.push_back(std::move(best));
  return sequence(std::move(steps));
}

Node attempt(Scope& scope, Call call) {
  const bool has_fallback = call.operands.size() == 2 && !call.operands[0].label &&
                            (!call.operands[1].label || call.operands[1].label.text == "or_else");
  if (!has_fallback) expect_arguments(scope.script, call, 2, 2);
  std::array branches{check_value(scope, call.operands[0]), check_value(scope, call.operands[1])};
  unify(scope, branches, "try");
  const Type type = branches[0].type;
  return marked(ir::Mark::fallback, make(Op::attempt, type, call.span, std::move(branches[0]), std::move(branches[1])));
}

Node row_argument(Scope& scope, Call call) {
  expect_arguments(scope.script, call, 1, 1);
  const auto report = [&](const auto& found) -> Diagnostic& {
    return scope.script.report(call.operands[0].span, mistakes::wrong_type, "a lookup such as `orders[doc]`", found);
  };
  if (call.operands[0].query) throw Refusal(report("a select").cure("ask whether `count((select ...)) > 0`"));
  Node row = check_value_or_row(scope, call.operands[0]);
  if (!row.schema) throw Refusal(report(row.type));
  return row;
}

Node required(Scope& scope, Call call) {
  expect_arguments(scope.script, call, 1, 1);
  const ast::Expression& lookup = call.operands[0];
  std::vector<Node> steps;
  std::vector<Node> message;
  Node found;
  if (lookup.kind == ast::Expression::Kind::lookup) {
    message.push_back(scope.text(fmt::format("{} has no row for ", lookup.operands[0].span.text())));
    std::size_t place = 0;
    found = check_lookup(scope, lookup, [&](Node key) {
      if (++place > 1) message.push_back(scope.text(lookup.operands[place].label ? " at " : ", "));
      return message.emplace_back(scope.share(std::move(key), steps));
    });
  } else {
    message.push_back(scope.text(fmt::format("there is no row {}", lookup.span.text())));
    found = row_argument(scope, call);
  }
  const Node row = scope.bind(std::move(found), steps);
  steps.push_back(when(negation(make(Op::exists, bool_type, call.span, row)),
                       make(Op::fail, {}, call.span, concatenation(scope, std::move(message), call.span))));
  steps.push_back(row);
  return sequence(std::move(steps));
}

Node count(Scope& scope, Call call) {
  expect_arguments(scope.script, call, 0, 1);
  if (counts_rows_of_group(scope, call)) return check_aggregate(scope, call);
  Relation relation = check_relation(scope, call.operands[0]);
  if (!relation.table)
    return in_order(std::move(relation.fill), make(Op::count, int_type, call.span, scope.variable(relation.variable)));
  return {.op = Op::count, .type = int_type, .access = access(scope, {.table = relation.table})};
}

using Lowering = Node (*)(Scope&, Call);

const std::map<std::string_view, Lowering> lowerings{
    {"int", conversion<int_type>},
    {"float", conversion<float_type>},
    {"string", conversion<string_type>},
    {"date", conversion<date_type>},
    {"time", conversion<time_type>},
    {"timestamp", conversion<timestamp_type>},
    {"dec", to_decimal},
    {"least", extreme},
    {"greatest", extreme},
    {"try", attempt},
    {"required", required},
    {"count", count},
    {"sum", check_aggregate},
    {"min", check_aggregate},
    {"max", check_aggregate},
    {"avg", check_aggregate},
    {"under", check_under},
    {"ancestor", check_ancestor},
    {"exists",
     [](Scope& scope, Call call) { return make(Op::exists, bool_type, call.span, row_argument(scope, call)); }},
    {"concat",
     [](Scope& scope, Call call) { return concatenation(scope, arguments(scope, call, 1, many), call.span); }},
    {"is_initial",
     [](Scope& scope, Call call) {
       Node value = only_argument(scope, call);
       Node zero = initial(value.type);
       return equal(std::move(value), std::move(zero));
     }},
    {"today",
     [](Scope& scope, Call call) {
       expect_arguments(scope.script, call, 0, 0);
       return make(Op::now, date_type, call.span);
     }},
    {"now",
     [](Scope& scope, Call call) {
       expect_arguments(scope.script, call, 0, 0);
       return make(Op::now, timestamp_type, call.span);
     }},
    {"env",
     [](Scope& scope, Call call) {
       return native(operations::environment_variable, call.span,
                     assigned(scope, only_argument(scope, call), string_type));
     }},
};

}  // namespace

Node check_intrinsic(Scope& scope, const ast::Expression& call) { return lowerings.at(call.text)(scope, call); }

}  // namespace bwchain::check
