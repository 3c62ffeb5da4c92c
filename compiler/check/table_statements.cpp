#include "compiler/check/table_statements.h"

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/fields.h"
#include "compiler/check/select.h"
#include "compiler/check/statements.h"
#include "compiler/check/typing.h"
#include "compiler/program/marks.h"

namespace bwchain::check {
namespace {

using Statement = const ast::Statement&;
using Part = Shape::Part;

bool is_package(const Scope& scope, std::uint32_t table) {
  return scope.around.routine && table == ir::package_variable;
}

bool is_walked(const Scope& scope, std::uint32_t table) {
  return std::ranges::any_of(scope.rows_in_reach(), [&](const Local* local) { return local->walks == table; });
}

Node table_operand(Scope& scope, Statement command, std::string_view verb) {
  const ast::Expression& name = command.values[0];
  if (const auto table = local_table(scope, name)) return scope.variable(*table, name.span);
  throw Refusal(scope.script.report(name.span, mistakes::unknown_object, "local table", name.span.text())
                    .note(fmt::format("in a routine, `{}` works on `package` and on `table {{ }}` variables", verb)));
}

/// For a statement that moves or removes rows.
Node reshaped_table(Scope& scope, Statement command, std::string_view verb) {
  Node table = table_operand(scope, command, verb);
  if (is_walked(scope, table.index)) {
    throw Refusal(scope.script.report(command.span, mistakes::reshaped_while_walked, verb, command.values[0].text)
                      .cure(is_package(scope, table.index) && verb == "delete" ? "drop the row with `skip`"
                                                                               : "move it after the loop"));
  }
  return table;
}

bool reads_only(const Node& node, const Node& row, const std::vector<std::uint32_t>& key) {
  return std::ranges::all_of(fields_read(node, row.index),
                             [&](std::uint32_t field) { return std::ranges::contains(key, field); });
}

/// A `D` record has only its key, so a loop passes it over unless the loop can say where it goes.
bool concerns_deletions(const Node& body, const Node& row, const PackageRoutine& routine) {
  return reads_only(body, row, routine.key) || ir::contains(body, [&](const Node& part) {
           if (part.op == Op::append) return ir::is_variable(part.in[1], row.index);
           if ((part.op != Op::field && part.op != Op::set_field) || !ir::is_variable(part.in[0], row.index))
             return false;
           return part.field().type == record_mode_type ||
                  (part.op == Op::set_field && std::ranges::contains(routine.key, part.index));
         });
}

/// Walks rows of the package: a fault makes the row's record faulty, and `skip` drops it with what it has emitted.
Node walk_package(Scope& scope, Statement loop, Node first, Node last) {
  PackageRoutine& routine = *scope.around.routine;
  const Node package = scope.variable(ir::package_variable);
  const Node row = scope.variable(scope.new_row(package.schema));
  const bool is_expert = routine.kind == PackageRoutine::Kind::expert;
  const Node emitted = scope.variable(is_expert ? ir::result_variable : ir::package_variable);
  scope.declare(loop.name, {.index = row.index, .schema = row.schema, .walks = package.index});
  scope.around.package_row = row.index;

  std::vector<Node> each;
  const Node emitted_before = scope.bind(count_of(emitted), each);
  const std::uint32_t skipped = scope.new_label();
  scope.around.skip = [&] {
    routine.drops = true;
    return in_order(statement(Op::drop, 0, row), statement(Op::truncate, 0, emitted, emitted_before),
                    statement(Op::leave, skipped));
  };
  return check_loop(scope, loop, [&](Node body) {
    if (routine.may_see_deletions && !concerns_deletions(body, row, routine))
      body = when(negation(is_deletion(row)), std::move(body));
    each.push_back(statement(Op::block, skipped, std::move(body)));
    return statement(Op::for_rows, row.index, package, std::move(first), std::move(last),
                     statement(Op::guard, 0, row, sequence(std::move(each))));
  });
}

Node walk_groups(Scope& scope, Statement loop) {
  PackageRoutine& routine = *scope.around.routine;
  const Object& source = *routine.transformation.source;
  if (source.kind == ObjectKind::infosource) {
    scope.script.refuse(
        loop.values[0].span, mistakes::bad_groups,
        "semantic groups are walked in the transformation that reads the DTP's source, not after an InfoSource");
  }
  if (is_walked(scope, ir::package_variable))
    scope.script.refuse(loop.span, mistakes::reshaped_while_walked, "groups", "package");
  routine.transformation.walks_groups = true;

  const Node package = scope.variable(ir::package_variable);
  std::vector<Node> steps;
  steps.push_back(statement(Op::regroup, 0, package));
  const Node count = scope.bind(count_of(package), steps);
  const Node next = scope.counter(integer(0), steps);

  std::vector<Node> each;
  const Node start = scope.bind(next, each);
  const Node end = scope.bind(make(Op::group_end, int_type, loop.span, package, start), each);
  Node first = make(Op::row_at, {}, loop.span, package, start);
  first.schema = package.schema;
  const Node first_row = scope.bind(std::move(first), each);
  Node record = make(Op::source_of, {}, loop.span, first_row);
  record.schema = &source.package;
  const Node key = scope.bind(std::move(record), each);
  each.push_back(statement(Op::assign, next.index, end));

  scope.declare(loop.name, {.kind = Local::Kind::group,
                            .index = key.index,
                            .schema = key.schema,
                            .walks = package.index,
                            .bounds = {start.index, end.index}});
  scope.around.group_row = first_row.index;
  steps.push_back(check_loop(scope, loop, [&](Node body) {
    for (const std::uint32_t field : fields_read(body, key.index))
      routine.transformation.group_fields_read.emplace_back(field, loop.span);
    each.push_back(statement(Op::guard, 0, first_row, std::move(body)));
    Node stop = when(negation(less(next, count)), statement(Op::leave, scope.around.loop->break_label));
    return statement(Op::loop, 0, in_order(std::move(stop), sequence(std::move(each))));
  }));
  return sequence(std::move(steps));
}

Node walk_table(Scope& scope, Statement loop) {
  const bool is_own = local_table(scope, loop.values[0]).has_value();
  Relation relation =
      is_own ? check_relation(scope, loop.values[0]) : check_query(scope, rows_to_walk(scope.script, loop.values[0]));
  relation = as_local(scope, std::move(relation));
  const std::uint32_t row = scope.new_row(relation.schema);
  scope.declare(
      loop.name,
      {.index = row, .schema = relation.schema, .walks = is_own ? std::optional(relation.variable) : std::nullopt});
  Node walk = check_loop(
      scope, loop, [&](Node body) { return for_all_rows(scope.variable(relation.variable), row, std::move(body)); });
  return in_order(std::move(relation.fill), std::move(walk));
}

void mark_written(PackageRoutine& routine, std::size_t field) {
  std::vector<bool>& writes = routine.transformation.writes;
  if (routine.kind != PackageRoutine::Kind::start && field < writes.size()) writes[field] = true;
}

}  // namespace

std::vector<std::optional<Node>> check_field_values(Scope& scope, const ast::Block& block, const Schema& schema,
                                                    std::string_view owner) {
  std::vector<std::optional<Node>> values(schema.size());
  bool all_pass = true;
  for (Statement line : block) {
    all_pass &= passes([&] {
      if (line.kind != ast::Statement::Kind::assignment || line.name.text != "=" ||
          line.values[0].kind != ast::Expression::Kind::name) {
        scope.script.refuse(line.span, mistakes::misplaced, "this",
                            "outside the braces, which hold only `field = value`");
      }
      const Field& field = field_named(scope.script, schema, owner, line.values[0].text, line.values[0].span);
      std::optional<Node>& value = values[schema.index_of(field)];
      if (value) scope.script.refuse(line.values[0].span, mistakes::given_twice, field.name);
      value = check_value(scope, line.values[1], field.type);
    });
  }
  if (!all_pass) throw Refusal();
  return values;
}

Node sparing_deletions(const Node& condition, const Node& row, const std::vector<std::uint32_t>& key) {
  if (reads_only(condition, row, key)) return condition;
  if (!ir::is_conjunction(condition)) return either(is_deletion(row), condition);
  return both(sparing_deletions(condition.in[0], row, key), sparing_deletions(condition.in[1], row, key));
}

Node check_new_table(Scope& scope, Statement declaration) {
  if (declaration.type->fields.empty())
    scope.script.refuse(declaration.span, mistakes::bad_fields, declaration.name.text, "has no fields");
  const Schema* schema =
      scope.script.keep(check_fields(scope.script, declaration.type->fields, FieldOwner::local_table));
  const std::uint32_t table = scope.new_table(schema);
  scope.declare(declaration.name, {.index = table, .schema = schema});
  return statement(Op::new_table, table);
}

Node check_for_each(Scope& outside, Statement loop) {
  Scope scope = outside.nested();
  const ast::Expression& rows = loop.values[0];
  const Local* local = rows.kind == ast::Expression::Kind::name ? scope.find(rows.text) : nullptr;
  const bool walks_groups = local && local->kind == Local::Kind::groups;
  Node walk;
  if (walks_groups) {
    walk = walk_groups(scope, loop);
  } else if (local && local->kind == Local::Kind::group) {
    walk = walk_package(scope, loop, scope.variable(local->bounds.first), scope.variable(local->bounds.second));
  } else if (local && local->kind == Local::Kind::variable && is_package(scope, local->index)) {
    walk = walk_package(scope, loop, integer(0), count_of(scope.variable(ir::package_variable)));
  } else {
    return walk_table(scope, loop);
  }
  scope.around.routine->stage.sees_package = true;
  if (!scope.around.routine->drops || is_walked(outside, ir::package_variable)) return walk;
  return in_order(std::move(walk), statement(Op::sweep, 0, scope.variable(ir::package_variable)));
}

Node check_set_field(Scope& scope, const Node& place, Node value) {
  const Node& row = place.in[0];
  const Field& field = place.field();
  const std::vector<const Local*> locals = scope.rows_in_reach();
  const auto walker = std::ranges::find_if(locals, [&](const Local* local) {
    return local->kind == Local::Kind::variable && local->index == row.index && local->walks;
  });
  if (walker == locals.end()) {
    scope.script.refuse(place.span, mistakes::not_assignable, place.span.text(),
                        "only a row of `package` or a local table can change, in a loop over it");
  }
  if (!is_package(scope, *(*walker)->walks)) {
    if (field.is_key())
      scope.script.refuse(place.span, mistakes::not_assignable, place.span.text(), "it is part of its table's key");
    return set_field(row, field, std::move(value));
  }
  PackageRoutine& routine = *scope.around.routine;
  routine.stage.changes_rows = true;
  if (routine.kind == PackageRoutine::Kind::end) mark_written(routine, place.index);
  Node assignment = set_field(row, field, std::move(value));
  const Field* mode_field = routine.transformation.source->mode_field;
  if (routine.kind == PackageRoutine::Kind::end || !mode_field || mode_field->name != field.name) return assignment;
  return in_order(std::move(assignment), set_field(row, row.schema->fields().back(), place));
}

Node check_delete(Scope& outside, Statement command) {
  expect_shape(outside.script, command, {.where = Part::maybe}, "delete TABLE [where CONDITION]");
  Scope scope = outside.nested();
  const Node table = reshaped_table(scope, command, "delete");
  const Node row = scope.variable(scope.new_row(table.schema));
  scope.declare({.index = row.index, .schema = row.schema, .opens_fields = true});
  Node condition = command.where ? check_condition(scope, *command.where) : boolean(true);

  PackageRoutine* routine = is_package(scope, table.index) ? scope.around.routine : nullptr;
  if (routine && routine->may_see_deletions && !concerns_deletions(condition, row, *routine)) {
    condition = both(negation(is_deletion(row)), std::move(condition));
  }
  Node body = when(std::move(condition), statement(Op::drop, 0, row));
  if (command.where) body = marked(ir::Mark::deletion, std::move(body), command.span);
  if (routine) body = statement(Op::guard, 0, row, std::move(body));
  return in_order(for_all_rows(table, row.index, std::move(body)), statement(Op::sweep, 0, table));
}

Node check_sort_or_dedupe(Scope& scope, Statement command) {
  const bool sorts = command.kind == ast::Statement::Kind::sort;
  const Node table = reshaped_table(scope, command, sorts ? "sort" : "dedupe");
  Node node = make(sorts ? Op::sort : Op::dedupe, {}, command.span, table);
  for (const ast::SortKey& key : command.keys) {
    if (key.value.kind != ast::Expression::Kind::name || (key.descending && !sorts)) {
      scope.script.refuse(key.value.span, mistakes::bad_statement, sorts ? "sort" : "dedupe",
                          sorts ? "sort TABLE by FIELD [desc], ..." : "dedupe TABLE by FIELD, ...");
    }
    const Field& field =
        field_named(scope.script, *table.schema, command.values[0].text, key.value.text, key.value.span);
    node.order.push_back({table.schema->index_of(field), key.descending});
  }
  return node;
}

Node check_add_row(Scope& scope, Statement command) {
  const std::string& verb = command.name.text;
  expect_shape(scope.script, command, {.body = Part::always}, verb + " TABLE { field = value }");
  const Node table = table_operand(scope, command, verb);
  if (is_package(scope, table.index)) {
    scope.script.refuse(command.span, mistakes::misplaced, fmt::format("`{}`", verb),
                        "to a local table; `emit` adds a result row");
  }
  const Schema& schema = *table.schema;
  std::vector<std::optional<Node>> given = check_field_values(scope, command.body, schema, command.values[0].text);
  std::vector<Node> steps;
  std::vector<Node> values = initial_values(schema);
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (given[i]) values[i] = scope.share(std::move(*given[i]), steps);
  }
  if (verb == "append") {
    steps.push_back(append(table, std::move(values)));
    return sequence(std::move(steps));
  }
  const Node row = scope.variable(scope.new_row(&schema));
  std::vector<Node> totals;
  std::vector<Node> updates;
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const Field& field = schema[i];
    if (!given[i] || field.is_key()) continue;
    // All totals are worked out before any is stored, so that an overflow leaves the row as it was.
    Node value =
        field.type.is_number() ? arithmetic(scope, "+", field_of(row, field), values[i], command.span) : values[i];
    updates.push_back(set_field(row, field, scope.share(converted(scope, std::move(value), field.type), totals)));
  }
  std::ranges::move(updates, std::back_inserter(totals));
  Node upsert = statement(Op::upsert, row.index, table, sequence(std::move(totals)));
  std::ranges::move(values, std::back_inserter(upsert.in));
  steps.push_back(std::move(upsert));
  return sequence(std::move(steps));
}

Node check_emit(Scope& scope, Statement command) {
  PackageRoutine* routine = scope.around.routine;
  if (!routine || routine->kind == PackageRoutine::Kind::start) {
    scope.script.refuse(command.span, mistakes::misplaced, "`emit`", "in an end or expert routine");
  }
  expect_shape(scope.script, command, {.values = 0, .body = Part::always}, "emit { field = value }");
  const Object& target = *routine->transformation.target;
  const Schema& schema = target.package;
  std::vector<std::optional<Node>> given = check_field_values(scope, command.body, schema, target.name);
  const std::optional<Node> row =
      scope.around.package_row.transform([&](std::uint32_t v) { return scope.variable(v); });

  std::vector<Node> values = initial_values(schema);
  for (std::size_t i = 0; i < schema.size(); ++i) {
    const Field& field = schema[i];
    const Field* same = !row || field.hidden ? nullptr
                        : field.is_stored()  ? row->schema->find(field.name)
                                             : &row->schema->fields().back();
    if (!given[i] && !same) {
      if (field.is_key()) scope.script.refuse(command.span, mistakes::key_without_rule, field.name, target.name);
      continue;
    }
    if (given[i] || routine->kind == PackageRoutine::Kind::expert) mark_written(*routine, i);
    values[i] = given[i] ? std::move(*given[i]) : assigned(scope, field_of(*row, *same, command.span), field.type);
    if (row && routine->may_see_deletions && field.place == Place::data) {
      values[i] = choice(is_deletion(*row), initial(field.type), std::move(values[i]));
    }
  }
  routine->stage.sees_package = true;
  const Node result =
      scope.variable(routine->kind == PackageRoutine::Kind::expert ? ir::result_variable : ir::package_variable);
  Node node = row ? append(result, std::move(values), *row)
              : scope.around.group_row
                  ? append(result, std::move(values), scope.variable(*scope.around.group_row), Row::Origin::group)
                  : append(result, std::move(values), no_row(nullptr), Row::Origin::package);
  node.span = command.span;
  return node;
}

}  // namespace bwchain::check
