#include "compiler/check/grouping.h"

#include <algorithm>

#include "compiler/check/calls.h"
#include "compiler/check/expressions.h"
#include "compiler/check/file_tables.h"
#include "compiler/check/lookups.h"
#include "compiler/check/typing.h"
#include "compiler/program/operations.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

/// Whether the expression is `table.field`, for one of the tables being grouped.
bool is_qualified_field(const Grouping& grouping, const ast::Expression& expression) {
  if (expression.kind != Syntax::member || expression.operands[0].kind != Syntax::name) return false;
  const Local* table = grouping.rows.find(expression.operands[0].text);
  return table && table->of_select && std::ranges::contains(grouping.row_variables, table->index) &&
         table->schema->find(expression.text);
}

bool is_same(const Grouping& grouping, const ast::Expression& left, const ast::Expression& right) {
  if (left.text != right.text) return false;
  if (left.kind != right.kind) {
    return (left.kind == Syntax::name && is_qualified_field(grouping, right)) ||
           (right.kind == Syntax::name && is_qualified_field(grouping, left));
  }
  return left.query == right.query &&
         std::ranges::equal(left.operands, right.operands, [&](const ast::Expression& a, const ast::Expression& b) {
           return a.label.text == b.label.text && is_same(grouping, a, b);
         });
}

Node add_sum(Grouping& grouping, const Node& value, std::string measured_in = {}) {
  const Type type = value.type.kind == Kind::fixed ? Type::fixed(max_digits, value.type.scale) : value.type;
  const Node addend = converted(grouping.rows, value, type);
  Field field{.type = type};
  field.measured_in = std::move(measured_in);
  Node total = grouping.add_field(std::move(field), addend);
  grouping.updates.push_back(set_field(total.in[0], total.field(), make(Op::add, type, value.span, total, addend)));
  return total;
}

Node add_extreme(Grouping& grouping, const Node& value, bool is_least) {
  Node best =
      grouping.add_field({.type = value.type, .characteristic = characteristic_of(grouping.rows, value)}, value);
  grouping.updates.push_back(
      when(is_least ? less(value, best) : less(best, value), set_field(best.in[0], best.field(), value)));
  return best;
}

/// Adds what a value is a sum of, or a choice among, without constant terms and factors.
void add_terms(const Node& value, std::vector<const Node*>& terms) {
  const auto is_constant = [](const Node& node) { return node.op == Op::constant; };
  const bool is_scaled = (value.op == Op::multiply && std::ranges::any_of(value.in, is_constant)) ||
                         (value.op == Op::divide && is_constant(value.in[1]));
  if (is_scaled || value.op == Op::convert || value.op == Op::add || value.op == Op::subtract ||
      value.op == Op::choice) {
    for (const Node& operand : std::span(value.in).subspan(value.op == Op::choice ? 1 : 0)) add_terms(operand, terms);
  } else if (!is_constant(value)) {
    terms.push_back(&value);
  }
}

/// The field with the currency or unit that the value is in. A value that reads that field takes care of it itself.
std::optional<Node> measure_of(const Node& value) {
  std::vector<const Node*> terms;
  add_terms(value, terms);
  if (terms.empty()) return std::nullopt;
  const Node& first = *terms.front();
  const auto is_measured_alike = [&](const Node* term) {
    return term->op == Op::field && term->in[0].op == Op::variable && term->in[0].index == first.in[0].index &&
           !term->field().measured_in.empty() && term->field().measured_in == first.field().measured_in;
  };
  if (!std::ranges::all_of(terms, is_measured_alike)) return std::nullopt;
  const Node& row = first.in[0];
  const Field* measure = row.schema->find(first.field().measured_in);
  if (!measure || std::ranges::contains(fields_read(value, row.index), row.schema->index_of(*measure)))
    return std::nullopt;
  return field_of(row, *measure);
}

/// Makes it a fault to add up amounts of different currencies or units. Amounts of zero go with any.
void guard_measure(Grouping& grouping, const Node& amount, const Node& own, Span span) {
  Scope& scope = grouping.rows;
  const Node counts = negation(equal(amount, initial(amount.type)));
  const Node seen = grouping.add_field({.type = bool_type}, counts);
  const Node first = grouping.add_field({.type = own.type}, own);

  const std::string cure = fmt::format("; group by {}, or convert them first", own.field().name);
  Node message = concatenation(scope,
                               {scope.text(fmt::format("cannot add up {} in ", span.text())), first,
                                scope.text(" and in "), own, scope.text(cure)},
                               span);
  Node compare = when(negation(equal(first, own)), make(Op::fail, {}, span, std::move(message)));
  Node remember =
      in_order(set_field(seen.in[0], seen.field(), boolean(true)), set_field(first.in[0], first.field(), own));
  grouping.updates.push_back(when(counts, choice(seen, std::move(compare), std::move(remember))));
}

Node new_aggregate(Grouping& grouping, const ast::Expression& call) {
  Scope& rows = grouping.rows;
  if (call.text == "count") {
    // There is no null, so every row counts whatever its value.
    if (!call.operands.empty() && call.operands[0].kind != Syntax::star) check_value(rows, call.operands[0]);
    return add_sum(grouping, integer(1));
  }
  const ast::Expression& argument = call.operands[0];
  Node value = check_value(rows, argument);
  const std::optional<Node> measure = measure_of(value);
  value = rows.share(std::move(value), grouping.preparations);
  if (call.text == "min" || call.text == "max") return add_extreme(grouping, value, call.text == "min");

  if (value.type.kind == Kind::numc) value = converted(rows, std::move(value), int_type);
  if (!value.type.is_number()) rows.script.refuse(argument.span, mistakes::wrong_type, "a number", value.type);
  if (measure) guard_measure(grouping, value, *measure, argument.span);
  Node total = add_sum(grouping, value, measure ? measure->field().name : "");
  if (call.text == "sum") return total;
  return arithmetic(rows, "/", std::move(total), add_sum(grouping, integer(1)), call.span);
}

bool is_field_of_select(const Scope& scope, const ast::Expression& expression) {
  return expression.kind == Syntax::name && std::ranges::any_of(scope.rows_in_reach(), [&](const Local* local) {
           return local->of_select && local->schema->find(expression.text);
         });
}

void refuse_if_also_table(Scope& scope, const ast::Expression& field) {
  const auto declared = scope.script.objects.find(field.text);
  if (!local_table(scope, field) && (declared == scope.script.objects.end() || !declared->second.object)) return;
  throw Refusal(
      scope.script.report(field.span, mistakes::ambiguous_name, field.text, "a field of the select's rows", "a table")
          .cure(
              fmt::format("write `count(*)` for the rows, or `(select count(*) from {})` for the table", field.text)));
}

void require_room(const Grouping& grouping, Span span) {
  grouping.rows.script.require_at_most(most_grouped_values, grouping.keys.size() + grouping.aggregates.size() + 1, span,
                                       "aggregates and values to group by");
}

}  // namespace

Grouping::Grouping(Scope& rows, std::vector<std::uint32_t> row_variables)
    : rows(rows),
      row_variables(std::move(row_variables)),
      schema(&rows.script.program.schemas.emplace_back()),
      table(rows.new_table(schema)),
      group(rows.new_row(schema)) {}

void Grouping::add_key(const ast::Expression& syntax) {
  require_room(*this, syntax.span);
  Node value = check_value(rows, syntax);
  Field key{.type = value.type, .place = Place::key, .characteristic = characteristic_of(rows, value)};
  if (value.op == Op::field) key.name = value.field().name;
  if (value.type == decimal_type) value = native(operations::normalize, syntax.span, std::move(value));
  keys.push_back(&syntax);
  add_field(std::move(key), std::move(value));
}

Node Grouping::add_field(Field field, Node first_value) {
  std::vector<Field> fields = schema->fields();
  fields.push_back(std::move(field));
  *schema = Schema(std::move(fields));
  first_values.push_back(std::move(first_value));
  return field_of(rows.variable(group), schema->fields().back());
}

Node Grouping::gather() {
  Node upsert = statement(Op::upsert, group, rows.variable(table), sequence(std::move(updates)));
  std::ranges::move(first_values, std::back_inserter(upsert.in));
  preparations.push_back(std::move(upsert));
  return sequence(std::move(preparations));
}

Node Grouping::for_each(Node body) {
  const Node groups = rows.variable(table);
  Node walk = for_all_rows(groups, group, statement(Op::temporary, 0, std::move(body)));
  if (!keys.empty()) return walk;
  return in_order(when(equal(count_of(groups), integer(0)), append(groups, initial_values(*schema))), std::move(walk));
}

bool counts_rows_of_group(Scope& scope, const ast::Expression& count_call) {
  if (count_call.operands.empty()) return true;
  const ast::Expression* root = &count_call.operands.front();
  if (is_field_of_select(scope, *root)) {
    refuse_if_also_table(scope, *root);
    return true;
  }
  while (root->kind == Syntax::member) root = &root->operands.front();
  if (root->kind != Syntax::name) return root->kind != Syntax::query && !names_file(*root);
  if (local_table(scope, *root)) return false;
  const Local* local = scope.find(root->text);
  if (local && local->of_select && root != &count_call.operands.front() &&
      local->schema->find(count_call.operands.front().text)) {
    return true;
  }
  return !scope.script.objects.contains(root->text) &&
         std::ranges::any_of(scope.rows_in_reach(), [](const Local* l) { return l->of_select.has_value(); });
}

bool has_aggregate(Scope& scope, const ast::Expression& expression) {
  if (expression.kind == Syntax::call && !scope.script.functions.contains(expression.text)) {
    const std::string& name = expression.text;
    if (name == "sum" || name == "min" || name == "max" || name == "avg") return true;
    if (name == "count" && expression.operands.size() <= 1) return counts_rows_of_group(scope, expression);
  }
  return std::ranges::any_of(expression.operands,
                             [&](const ast::Expression& part) { return has_aggregate(scope, part); });
}

Node check_aggregate(Scope& scope, const ast::Expression& call) {
  Grouping* grouping = scope.around.grouping;
  if (!grouping) {
    Diagnostic& diagnostic =
        scope.script.report(call.span, mistakes::misplaced, fmt::format("`{}`", call.text),
                            "in the columns, `having` or `order by` of a select, outside any other aggregate");
    if (call.operands.size() > 1) diagnostic.cure("`least` and `greatest` pick among their arguments");
    throw Refusal();
  }
  expect_arguments(scope.script, call, call.text == "count" ? 0 : 1, 1);
  for (const auto& [syntax, value] : grouping->aggregates) {
    if (is_same(*grouping, *syntax, call)) return value;
  }
  require_room(*grouping, call.span);
  Node value = new_aggregate(*grouping, call);
  return grouping->aggregates.emplace_back(&call, std::move(value)).second;
}

std::optional<Node> as_group_key(Scope& scope, const ast::Expression& expression) {
  const Grouping* grouping = scope.around.grouping;
  for (std::size_t key = 0; grouping && key < grouping->keys.size(); ++key) {
    if (is_same(*grouping, *grouping->keys[key], expression))
      return field_of(scope.variable(grouping->group), (*grouping->schema)[key]);
  }
  return std::nullopt;
}

Node as_grouped(Scope& scope, Node field) {
  const std::uint32_t row = field.in[0].index;
  for (const Grouping* grouping : scope.around.enclosing_groupings) {
    if (!std::ranges::contains(grouping->row_variables, row)) continue;
    for (std::size_t key = 0; key < grouping->keys.size(); ++key) {
      const Node& value = grouping->first_values[key];
      if (value.op == Op::field && value.index == field.index && ir::is_variable(value.in[0], row)) {
        return field_of(scope.variable(grouping->group), (*grouping->schema)[key], field.span);
      }
    }
    throw Refusal(scope.script.report(field.span, mistakes::ungrouped_field, field.field().name)
                      .cure("add it to `group by`, or take its `sum`, `min` or `max`"));
  }
  return field;
}

}  // namespace bwchain::check
