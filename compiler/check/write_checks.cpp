#include "compiler/check/write_checks.h"

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/lookups.h"
#include "compiler/check/names.h"
#include "compiler/check/typing.h"
#include "compiler/program/operations.h"
#include "stdlib/primitives/calendar.h"

namespace bwchain::check {
namespace {

Node fail_when(Scope& scope, Node condition, std::vector<Node> message, Span span) {
  return when(std::move(condition), make(Op::fail, {}, span, concatenation(scope, std::move(message), span)));
}

/// The value must be the last key field of a row of `target`. Its other key fields are found beside `field`, by their
/// InfoObject or their name. Every store has the initial value.
Node must_exist(Scope& scope, const Node& row, const Field& field, const Object& target) {
  require_sound(scope.script, target);
  const Table& table = target.content();
  std::span keys(table.schema.keys());
  if (target.time_dependent) keys = keys.first(keys.size() - 1);
  if (!target.is_stored() || keys.empty()) {
    scope.script.refuse(field.span, mistakes::wrong_object, "`references`", "a store with a key", target.name,
                        describe(target));
  }
  std::vector<Node> values;
  for (const std::uint32_t index : keys.first(keys.size() - 1)) {
    const Field& key = table.schema[index];
    const auto beside = std::ranges::find_if(row.schema->fields(), [&](const Field& other) {
      return key.characteristic ? other.characteristic == key.characteristic : other.name == key.name;
    });
    if (beside == row.schema->fields().end()) {
      scope.script.refuse(field.span, mistakes::bad_fields, field.name,
                          fmt::format("references `{}`, whose key field `{}` is not beside it", target.name, key.name));
    }
    values.push_back(field_of(row, *beside, field.span));
  }
  const Node value = field_of(row, field, field.span);
  values.push_back(value);
  if (target.time_dependent) values.push_back(constant(Datum::of_number(static_cast<int>(Date::last)), date_type));
  Node found = make(Op::exists, bool_type, field.span,
                    lookup(scope, table, std::move(values), target.time_dependent, field.span));
  return fail_when(scope, negation(either(equal(value, initial(value.type)), std::move(found))),
                   {scope.text("`"), value, scope.text(fmt::format("` is not in {}", target.name))}, field.span);
}

std::vector<Node> checks_of_field(Scope& scope, const Object& store, const Node& row, const Field& field) {
  std::vector<Node> checks;
  const Node value = field_of(row, field, field.span);
  if (const Object* characteristic = field.characteristic) {
    if (field.type.is_text()) {
      checks.push_back(native(operations::check_characteristic, field.span, converted(scope, value, string_type),
                              boolean(characteristic->lowercase)));
    }
    const bool defines_it = field.is_key() && (characteristic == &store || characteristic == store.owner);
    if (characteristic->checks_values && !defines_it) checks.push_back(must_exist(scope, row, field, *characteristic));
  }
  if (field.references) checks.push_back(must_exist(scope, row, field, *field.references));

  const bool is_required = (store.kind == ObjectKind::texts && field.name == "language") ||
                           (store.kind == ObjectKind::hierarchy && field.name == "node");
  if (is_required)
    checks.push_back(fail_when(scope, equal(value, initial(value.type)), {scope.text("it is missing")}, store.span));
  if (store.time_dependent && field.name == "date_to") {
    const Node from = field_of(row, *row.schema->find("date_from"));
    const Node earliest = constant(Datum::of_number(static_cast<int>(Date::year_1000)), date_type);
    const Node is_open = equal(value, initial(date_type));
    checks.push_back(fail_when(scope, both(negation(is_open), less(value, from)),
                               {scope.text("the interval ends on "), value, scope.text(", before it starts on "), from},
                               store.span));
    checks.push_back(fail_when(scope, both(negation(is_open), less(value, earliest)),
                               {scope.text("the interval ends before 1000-01-01")}, store.span));
  }
  return checks;
}

}  // namespace

void add_write_check(Script& script, Object& store) {
  ir::Function& kernel = script.new_function("checks of " + store.name, store.span);
  kernel.variables[ir::package_variable].schema = &store.package;
  Scope scope(script, kernel);
  const Node row = scope.variable(scope.new_row(&store.package));

  std::vector<Node> rules;
  for (const Field& field : store.package.fields()) {
    std::vector<Node> checks = checks_of_field(scope, store, row, field);
    if (checks.empty()) continue;
    rules.push_back(statement(Op::rule, 0, sequence(std::move(checks))));
    rules.back().constant = scope.text(field.name).constant;
  }
  if (rules.empty()) return;

  // What takes a row back is not checked: the row was, and its master data may have gone since.
  const Node mode = field_of(row, store.package.fields().back());
  std::vector<Node> removals;
  for (const char letter : {'X', 'R', 'D'})
    removals.push_back(equal(mode, constant(Datum::of_number(letter), record_mode_type)));
  Node body = when(negation(any_of(std::move(removals))), sequence(std::move(rules)));
  kernel.body =
      for_all_rows(scope.variable(ir::package_variable), row.index, statement(Op::guard, 0, row, std::move(body)));
  store.write_check = &kernel;
}

}  // namespace bwchain::check
