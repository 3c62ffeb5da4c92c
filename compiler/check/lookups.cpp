#include "compiler/check/lookups.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/check/file_tables.h"
#include "compiler/check/names.h"
#include "compiler/check/select.h"
#include "compiler/check/typing.h"

namespace bwchain::check {
namespace {

std::string key_names(const Schema& schema, std::span<const std::uint32_t> keys) {
  std::vector<std::string_view> names;
  for (const std::uint32_t key : keys) names.emplace_back(schema[key].name);
  return fmt::format("{}", fmt::join(names, ", "));
}

/// Adds the values to a `find` node, converted so that one that does not fit is a miss rather than a fault.
Node with_keys(Scope& scope, Node find, const Schema& schema, std::vector<Node> keys) {
  std::vector<Node> steps;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    find.in.push_back(as_key(scope, scope.share(std::move(keys[i]), steps), schema[schema.keys()[i]].type));
  }
  find.schema = &schema;
  steps.push_back(std::move(find));
  return sequence(std::move(steps));
}

void check_key_count(Scope& scope, const ast::Expression& lookup, const Schema& schema, bool by_date, bool needs_date) {
  const std::string_view name = lookup.operands[0].span.text();
  const std::span keys(schema.keys());
  if (keys.empty()) {
    throw Refusal(scope.script.report(lookup.span, mistakes::bad_lookup, name, "has no key to look a row up by")
                      .cure("read it with `(select ... where ...)`, or look into a store with `key` fields"));
  }
  const bool ends_in_date = schema[keys.back()].type == date_type;
  if (by_date && !ends_in_date) {
    scope.script.refuse(lookup.span, mistakes::bad_lookup, name,
                        "cannot be read `at` a date: it is not time-dependent, and its last key field is no date");
  }
  if (lookup.operands.size() - 1 == keys.size() && (by_date || !needs_date)) return;
  const std::string form =
      by_date || needs_date ? key_names(schema, keys.first(keys.size() - 1)) + " at DATE" : key_names(schema, keys);
  scope.script.refuse(lookup.span, mistakes::bad_lookup, name, fmt::format("is looked up as `{}[{}]`", name, form));
}

}  // namespace

std::optional<std::uint32_t> local_table(Scope& scope, const ast::Expression& expression) {
  const Local* local = expression.kind == ast::Expression::Kind::name ? scope.find(expression.text) : nullptr;
  if (local && local->kind == Local::Kind::poisoned) throw Refusal();
  if (!local || local->kind != Local::Kind::variable) return std::nullopt;
  if (scope.function.variables[local->index].role != ir::Variable::Role::table) return std::nullopt;
  return local->index;
}

Relation check_relation(Scope& scope, const ast::Expression& expression) {
  if (expression.kind == ast::Expression::Kind::query) return check_query(scope, *expression.query);
  if (const auto variable = local_table(scope, expression)) {
    return {.schema = scope.function.variables[*variable].schema, .variable = *variable};
  }
  const Table& table = names_file(expression) ? file_table(scope, expression) : table_named(scope.script, expression);
  return {.schema = &table.schema, .table = &table};
}

const Access* access(Scope& scope, Access wanted, const std::vector<Type>& key_types) {
  std::vector<Field> key;
  for (std::size_t i = 0; i < wanted.fields.size(); ++i) {
    const Type type = key_types.empty() ? wanted.table->schema[wanted.fields[i]].type : key_types[i];
    key.push_back({.type = type, .place = Place::key});
  }
  std::deque<Access>& accesses = scope.script.program.accesses;
  for (auto [entry, end] = scope.script.accesses_by_table.equal_range(wanted.table); entry != end; ++entry) {
    const Access& known = *entry->second;
    if (known.method == wanted.method && known.fields == wanted.fields &&
        std::ranges::equal(known.key.fields(), key, {}, &Field::type, &Field::type)) {
      return &known;
    }
  }
  wanted.id = static_cast<std::uint32_t>(accesses.size());
  wanted.key = Schema(std::move(key));
  const Access& added = accesses.emplace_back(std::move(wanted));
  if (added.table) scope.script.accesses_by_table.emplace(added.table, &added);
  return &added;
}

Node lookup(Scope& scope, const Table& table, std::vector<Node> keys, bool by_date, Span span) {
  const bool has_own_index = table.facet == Table::Facet::content && table.object->is_keyed();
  Access wanted{.method = has_own_index ? Access::Method::by_key : Access::Method::by_fields,
                .table = &table,
                .fields = table.schema.keys()};
  if (by_date) {
    wanted.method = Access::Method::by_date;
    wanted.date_field = wanted.fields.back();
    wanted.fields.pop_back();
  }
  const Node find{.op = Op::find, .span = span, .access = access(scope, std::move(wanted))};
  return with_keys(scope, find, table.schema, std::move(keys));
}

Node check_lookup(Scope& scope, const ast::Expression& syntax, const std::function<Node(Node)>& see_key) {
  const Relation relation = check_relation(scope, syntax.operands[0]);
  const bool by_date = syntax.operands.back().label.text == "at";
  const Table* table = relation.table;
  if (by_date && !table) {
    scope.script.refuse(syntax.span, mistakes::bad_lookup, syntax.operands[0].span.text(),
                        "is a local table, which cannot be read `at` a date");
  }
  const bool needs_date = table && table->facet == Table::Facet::content && table->object->time_dependent;
  check_key_count(scope, syntax, *relation.schema, by_date, needs_date);

  std::vector<Node> keys;
  for (const ast::Expression& key : std::span(syntax.operands).subspan(1))
    keys.push_back(see_key(check_value(scope, key)));
  if (table) return lookup(scope, *table, std::move(keys), by_date, syntax.span);
  return with_keys(scope, make(Op::find_local, {}, syntax.span, scope.variable(relation.variable)), *relation.schema,
                   std::move(keys));
}

const Object* characteristic_of(const Scope& scope, const Node& value) {
  if (value.op == Op::field) return value.field().characteristic;
  if (value.op != Op::variable && value.op != Op::input) return nullptr;
  const Local::Kind kind = value.op == Op::input ? Local::Kind::input : Local::Kind::variable;
  const Local* local = scope.holder_of(kind, value.index);
  if (!local) return nullptr;
  return local->schema ? (*local->schema)[value.index - *local->first_value()].characteristic : local->characteristic;
}

Node check_attribute(Scope& scope, Node value, const ast::Expression& member) {
  const std::string_view owner = member.operands[0].span.text();
  const Object* characteristic = characteristic_of(scope, value);
  if (!characteristic) {
    throw Refusal(scope.script.report(member.text_span, mistakes::unknown_field, owner, member.text)
                      .note(fmt::format("`{}` is {}; only rows and characteristics have fields", owner, value.type)));
  }
  require_sound(scope.script, *characteristic);
  const Table& table = characteristic->content();
  const Field& attribute = field_named(scope.script, table.schema, characteristic->name, member.text, member.text_span);

  const Node row = value.op == Op::field ? value.in[0] : nothing();
  const std::span<const Field> beside = row.schema ? row.schema->fields() : std::span<const Field>();
  std::vector<Node> keys;
  keys.push_back(std::move(value));
  for (const Object* parent = characteristic->compound; parent; parent = parent->compound) {
    const auto sibling = std::ranges::find(beside, parent, &Field::characteristic);
    if (sibling == beside.end()) {
      scope.script.refuse(member.span, mistakes::bad_lookup, owner,
                          fmt::format("is compounded to `{}`, which is not beside it here", parent->name));
    }
    keys.insert(keys.begin(), field_of(row, *sibling));
  }
  if (characteristic->time_dependent) keys.push_back(make(Op::now, date_type, member.span));
  return field_of(lookup(scope, table, std::move(keys), characteristic->time_dependent, member.span), attribute);
}

}  // namespace bwchain::check
