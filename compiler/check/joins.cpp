#include "compiler/check/joins.h"

#include <algorithm>
#include <ranges>

#include "compiler/check/expressions.h"
#include "compiler/check/typing.h"
#include "compiler/program/operations.h"

namespace bwchain::check {
namespace {

struct Equality {
  std::uint32_t field;
  Type compared_as;
  const Node* value;
};

/// The conjuncts that equate a field of `row` with something that is known before that row is.
std::vector<Equality> equalities(const Node& condition, std::uint32_t row, const std::vector<std::uint32_t>& rows) {
  const auto is_not_yet_known = [&](const Node& part) {
    return part.op == Op::variable && part.index >= row && std::ranges::contains(rows, part.index);
  };
  std::vector<Equality> found;
  for (const Node* test : conjuncts(condition)) {
    if (test->op != Op::equal) continue;
    for (const std::size_t side : {0U, 1U}) {
      const Node& field = test->in[side].op == Op::convert ? test->in[side].in[0] : test->in[side];
      const Node& value = test->in[1 - side];
      if (field.op != Op::field || !ir::is_variable(field.in[0], row) || ir::contains(value, is_not_yet_known))
        continue;
      if (!std::ranges::contains(found, field.index, &Equality::field))
        found.push_back({field.index, value.type, &value});
    }
  }
  std::ranges::sort(found, {}, &Equality::field);
  return found;
}

/// The equalities on the table's own key, if they cover it and its index finds every row that they would.
std::optional<std::vector<Equality>> on_whole_key(const Table* table, const std::vector<Equality>& found) {
  if (!table || table->facet != Table::Facet::content || !table->object->is_keyed()) return std::nullopt;
  std::vector<Equality> keys;
  for (const std::uint32_t key : table->schema.keys()) {
    const auto equality = std::ranges::find(found, key, &Equality::field);
    if (equality == found.end()) return std::nullopt;
    const Type own = table->schema[key].type;
    const Type compared = equality->compared_as;
    const bool is_exact = own == compared || (own.kind == Kind::chars && (own.alpha || !compared.alpha)) ||
                          (!own.is_text() && !compared.is_text() && compared != float_type);
    if (!is_exact) return std::nullopt;
    keys.push_back(*equality);
  }
  return keys;
}

Node read_by(Scope& scope, const Relation& relation, const Node& into, const Access* by) {
  Node node = statement(Op::read_matches, 0, into, relation.table ? nothing() : scope.variable(relation.variable));
  node.access = by;
  return node;
}

}  // namespace

Node read_all(Scope& scope, const Relation& relation, const Node& into) {
  return read_by(scope, relation, into, access(scope, {.method = Access::Method::by_fields, .table = relation.table}));
}

JoinedRows::JoinedRows(Scope& scope, const ast::Select& select)
    : scope_(scope), first_variable_(static_cast<std::uint32_t>(scope.function.variables.size())) {
  if (select.from) add(*select.from);
  for (const ast::Select::Join& join : select.joins) {
    add(join.table);
    sources_.back().condition = check_condition(scope, join.condition);
    sources_.back().is_left_joined = join.left;
  }
  if (select.where) where_ = check_condition(scope, *select.where);
}

void JoinedRows::add(const ast::Expression& table) {
  Relation relation = check_relation(scope_, table);
  const std::uint32_t row = scope_.new_row(relation.schema);
  const std::string name = table.label ? table.label.text : table.text;
  if (const Local* other = scope_.find(name); other && other->of_select == first_variable_) {
    throw Refusal(scope_.script.report(table.span, mistakes::declared_twice, name).cure("give it a name with `as`"));
  }
  scope_.declare(
      {.name = name, .index = row, .schema = relation.schema, .opens_fields = true, .of_select = first_variable_});
  scope_.around.repeats = true;
  sources_.push_back({.relation = std::move(relation), .row = row});
}

std::vector<std::uint32_t> JoinedRows::row_variables() const {
  std::vector<std::uint32_t> rows;
  rows.reserve(sources_.size());
  for (const Source& source : sources_) rows.push_back(source.row);
  return rows;
}

std::optional<Node> JoinedRows::read_matches(const Source& source, const Node& into, const Node& condition) {
  const Table* table = source.relation.table;
  std::vector<Equality> found = equalities(condition, source.row, row_variables());
  const auto whole_key = on_whole_key(table, found);
  const bool varies = std::ranges::any_of(found, [](const Equality& equality) {
    return ir::contains(*equality.value, [](const Node& part) { return part.op == Op::variable; });
  });
  // For values that never change, one scan costs less than making an index.
  if (!whole_key && !varies) return std::nullopt;
  if (whole_key) found = *whole_key;

  Access wanted{.method = whole_key ? Access::Method::by_key : Access::Method::by_fields, .table = table};
  std::vector<Type> types;
  std::vector<Node> steps;
  std::vector<Node> keys;
  for (const Equality& equality : found) {
    wanted.fields.push_back(equality.field);
    types.push_back(whole_key ? table->schema[equality.field].type : equality.compared_as);
    scope_.count_as_repeated(*equality.value, condition.span);
    Node key = converted(scope_, scope_.share(*equality.value, steps), types.back());
    keys.push_back(key.type == decimal_type ? native(operations::normalize, {}, std::move(key)) : std::move(key));
  }
  Node read = read_by(scope_, source.relation, into, access(scope_, std::move(wanted), types));
  std::ranges::move(keys, std::back_inserter(read.in));
  if (steps.empty()) return read;
  steps.push_back(std::move(read));
  // The condition may guard a value that has a fault, so then it is left to decide on all rows.
  return statement(Op::attempt, 0, sequence(std::move(steps)), read_all(scope_, source.relation, into));
}

Node JoinedRows::scan(const Source& source, Node body) {
  if (!source.relation.table)
    return for_all_rows(scope_.variable(source.relation.variable), source.row, std::move(body));
  const Node rows = scope_.variable(scope_.new_table(source.relation.schema));
  const std::uint32_t done = scope_.new_label();
  std::vector<Node> steps;
  steps.push_back(statement(Op::new_table, rows.index));
  const Node piece = scope_.counter(integer(0), steps);
  Node read = make(Op::read_piece, bool_type, {}, rows, piece);
  read.access = access(scope_, {.table = source.relation.table});
  Node each = in_order(when(negation(std::move(read)), statement(Op::leave, done)),
                       statement(Op::assign, piece.index, make(Op::add, int_type, {}, piece, integer(1))),
                       for_all_rows(rows, source.row, std::move(body)));
  steps.push_back(statement(Op::block, done, statement(Op::loop, 0, std::move(each))));
  return sequence(std::move(steps));
}

Node JoinedRows::loop(Source& source, bool is_first, Node body) {
  body = statement(Op::temporary, 0, std::move(body));
  const Node rows = scope_.variable(scope_.new_table(source.relation.schema));
  const std::optional<Node>& narrowing = is_first ? where_ : source.condition;
  std::optional<Node> read = narrowing ? read_matches(source, rows, *narrowing) : std::nullopt;
  if (!read && is_first) return scan(source, std::move(body));

  std::vector<Node> steps;
  steps.push_back(statement(Op::new_table, rows.index));
  steps.push_back(read ? std::move(*read) : read_all(scope_, source.relation, rows));
  if (source.condition) {
    Node unmatched = when(negation(std::move(*source.condition)), statement(Op::drop, 0, scope_.variable(source.row)));
    steps.push_back(for_all_rows(rows, source.row, std::move(unmatched)));
    steps.push_back(statement(Op::sweep, 0, rows));
  }
  if (source.is_left_joined) {
    steps.push_back(when(equal(count_of(rows), integer(0)), append(rows, initial_values(*rows.schema))));
  }
  steps.push_back(for_all_rows(rows, source.row, std::move(body)));
  return sequence(std::move(steps));
}

Node JoinedRows::for_each(Node body) {
  if (where_) body = when(*where_, std::move(body));
  for (Source& source : sources_ | std::views::reverse) {
    Node walk = loop(source, &source == &sources_.front(), std::move(body));
    body = in_order(std::move(source.relation.fill), std::move(walk));
  }
  return body;
}

}  // namespace bwchain::check
