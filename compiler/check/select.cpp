#include "compiler/check/select.h"

#include <algorithm>
#include <ranges>

#include "compiler/check/expressions.h"
#include "compiler/check/grouping.h"
#include "compiler/check/joins.h"
#include "compiler/check/typing.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

/// One select of a union, checked up to the point where its columns get their final types.
class Branch {
 public:
  Branch(Scope& outside, const ast::Select& select, std::span<const ast::SortKey> order_by)
      : select_(select), rows_(without_grouping(outside)), joined_(rows_, select), output_(rows_.nested()) {
    const auto aggregates = [&](const ast::Expression& expression) { return has_aggregate(rows_, expression); };
    if (!select.group_by.empty() || select.having || std::ranges::any_of(select.columns, aggregates) ||
        std::ranges::any_of(order_by, aggregates, &ast::SortKey::value)) {
      grouping_.emplace(rows_, joined_.row_variables());
      for (const ast::Expression& key : select.group_by) {
        refuse_column_number(key, "grouped");
        grouping_->add_key(*spelt_out(key));
      }
      output_.around.grouping = &*grouping_;
      output_.around.enclosing_groupings.push_back(&*grouping_);
    }
    for (const ast::Expression& column : select.columns) {
      if (column.kind == Syntax::star) {
        add_all_fields(column);
      } else {
        if (column.label) aliases_.emplace(column.label.text, columns.size());
        const bool is_named = column.kind == Syntax::name || column.kind == Syntax::member;
        add_column(column.label ? column.label.text
                   : is_named   ? column.text
                                : std::string(column.span.text()),
                   check_value(output_, column));
      }
    }
    follow_measures();
    if (select.having) having_ = assigned(output_, check_with_aliases(*select.having), bool_type);
  }

  /// The column to sort by, which is a hidden one if the select does not show that value.
  std::uint32_t column_for(const ast::Expression& key, bool may_add) {
    Script& script = rows_.script;
    refuse_column_number(key, "ordered");
    const bool is_named = key.kind == Syntax::name && std::ranges::count(columns, key.text, &Field::name) == 1;
    if (is_named)
      return static_cast<std::uint32_t>(std::ranges::find(columns, key.text, &Field::name) - columns.begin());
    if (!may_add) script.refuse(key.span, mistakes::bad_select, "a union is ordered by the names of its columns");
    add_column("", check_with_aliases(key));
    columns.back().hidden = true;
    return static_cast<std::uint32_t>(columns.size() - 1);
  }

  /// Runs `body` for each row of the select.
  Node for_each(Node body) {
    if (!grouping_) return joined_.for_each(std::move(body));
    if (having_) body = when(std::move(*having_), std::move(body));
    Node gather = joined_.for_each(grouping_->gather());
    return in_order(statement(Op::new_table, grouping_->table), std::move(gather),
                    grouping_->for_each(std::move(body)));
  }

  Span span() const { return select_.span; }

  std::vector<Field> columns;
  std::vector<Node> values;

 private:
  static Scope without_grouping(Scope& outside) {
    Scope scope = outside.nested();
    scope.around.grouping = nullptr;
    return scope;
  }

  bool is_field(std::string_view name) const {
    return std::ranges::any_of(joined_.row_variables(),
                               [&](std::uint32_t row) { return rows_.variable(row).schema->find(name); });
  }

  /// The column that a name given with `as` stands for, unless a field has that name.
  const ast::Expression* spelt_out(const ast::Expression& expression) const {
    if (expression.kind != Syntax::name || is_field(expression.text)) return &expression;
    const auto column = std::ranges::find(select_.columns, expression.text, [](const auto& c) { return c.label.text; });
    return column == select_.columns.end() ? &expression : &*column;
  }

  void refuse_column_number(const ast::Expression& key, std::string_view verb) const {
    if (key.kind != Syntax::number) return;
    throw Refusal(
        rows_.script
            .report(key.span, mistakes::bad_select, fmt::format("rows are not {} by the number of a column", verb))
            .cure("name the column, with `as` if need be"));
  }

  /// A field wins over an alias of its name, unless grouping has put the field out of reach.
  Node check_with_aliases(const ast::Expression& expression) {
    Scope scope = output_.nested();
    for (const auto& [name, column] : aliases_) {
      if (grouping_ || !is_field(name))
        scope.declare({.name = name, .kind = Local::Kind::alias, .column = &values[column]});
    }
    return check_value(scope, expression);
  }

  /// Lets each amount name the column that has its currency or unit, if one has.
  void follow_measures() {
    for (auto [column, amount] : std::views::zip(columns, values)) {
      if (column.measured_in.empty()) continue;
      const auto measure = std::ranges::find_if(values, [&](const Node& value) {
        return value.op == Op::field && amount.in[0].op == Op::variable &&
               ir::is_variable(value.in[0], amount.in[0].index) && value.field().name == column.measured_in;
      });
      column.measured_in = measure == values.end() ? "" : columns[measure - values.begin()].name;
    }
  }

  void add_column(std::string name, Node value) {
    rows_.script.require_at_most(most_columns, columns.size() + 1, value.span, "columns");
    Field column{.name = std::move(name), .type = value.type, .span = value.span};
    column.characteristic = characteristic_of(rows_, value);
    if (value.op == Op::field) column.measured_in = value.field().measured_in;
    columns.push_back(std::move(column));
    values.push_back(std::move(value));
  }

  void add_all_fields(const ast::Expression& star) {
    const std::vector<std::uint32_t> own_rows = joined_.row_variables();
    const std::size_t before = columns.size();
    auto taken = columns | std::views::transform(&Field::name) | std::ranges::to<std::set>();
    for (const Local* local : rows_.rows_in_reach() | std::views::reverse) {
      if (!local->of_select || !std::ranges::contains(own_rows, local->index)) continue;
      if (!star.operands.empty() && star.operands[0].text != local->name) continue;
      for (const Field& field : local->schema->fields()) {
        if (field.hidden) continue;
        const bool is_taken = !taken.insert(field.name).second;
        add_column(is_taken ? fmt::format("{}.{}", local->name, field.name) : field.name,
                   as_grouped(output_, field_of(rows_.variable(local->index), field, star.span)));
      }
    }
    if (columns.size() == before)
      rows_.script.refuse(star.span, mistakes::bad_select, "this names no table of the select");
  }

  const ast::Select& select_;
  Scope rows_;
  JoinedRows joined_;
  Scope output_;
  std::optional<Grouping> grouping_;
  std::map<std::string, std::size_t> aliases_;
  std::optional<Node> having_;
};

void unify_columns(Scope& scope, std::deque<Branch>& branches) {
  std::vector<Field>& columns = branches.front().columns;
  for (const Branch& branch : branches) {
    if (branch.columns.size() == columns.size()) continue;
    scope.script.refuse(branch.span(), mistakes::bad_select,
                        fmt::format("this select has {} columns, but the first of the union has {}",
                                    branch.columns.size(), columns.size()));
  }
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::vector<Node> values;
    values.reserve(branches.size());
    for (Branch& branch : branches) values.push_back(std::move(branch.values[i]));
    unify(scope, values, "union all");
    columns[i].type = values.front().type;
    for (std::size_t b = 0; b < branches.size(); ++b) branches[b].values[i] = std::move(values[b]);
  }
}

/// Adds a row for an `order by` with a `limit`. The table is cut to its best rows now and then, and from then on a row
/// that sorts after the last of those is not even added.
Node add_if_among_best(Scope& scope, std::vector<Node> values, const Node& sort, const Node& limit,
                       const Node& is_cut) {
  constexpr std::int64_t spare_rows = 512;
  const Node& result = sort.in[0];
  const auto [column, descending] = sort.order.front();
  std::vector<Node> steps;
  const Node own = values[column] = scope.bind(std::move(values[column]), steps);
  Node last = make(Op::row_at, {}, {}, result, make(Op::subtract, int_type, {}, limit, integer(1)));
  last.schema = result.schema;
  const Node bar = field_of(std::move(last), (*result.schema)[column]);

  Node half = make(Op::whole_quotient, int_type, {}, count_of(result), integer(2));
  Node is_crowded = less(limit, make(Op::subtract, int_type, {}, std::move(half), integer(spare_rows)));
  Node cut = in_order(sort, statement(Op::truncate, 0, result, limit),
                      statement(Op::assign, is_cut.index, less(integer(0), limit)));
  steps.push_back(when(negation(both(is_cut, descending ? less(own, bar) : less(bar, own))),
                       in_order(append(result, std::move(values)), when(std::move(is_crowded), std::move(cut)))));
  return sequence(std::move(steps));
}

/// Fills the table in `variable`, whose schema it settles.
Node fill(Scope& scope, const ast::Query& query, std::uint32_t variable) {
  constexpr std::size_t levels_of_select = 5;
  std::size_t joins = 0;
  for (const ast::Select& select : query.selects) joins = std::max(joins, select.joins.size());
  scope.script.require_at_most(most_joins, joins, query.span, "joins in one select");
  const Nesting nesting(scope.script, query.span, levels_of_select + joins);
  std::deque<Branch> branches;
  for (const ast::Select& select : query.selects) branches.emplace_back(scope, select, query.order_by);
  unify_columns(scope, branches);
  Node sort = statement(Op::sort, 0);
  for (const ast::SortKey& key : query.order_by) {
    sort.order.push_back({branches.front().column_for(key.value, branches.size() == 1), key.descending});
  }
  scope.function.variables[variable].schema = scope.script.keep(branches.front().columns);
  const Node result = scope.variable(variable);

  std::vector<Node> steps;
  steps.push_back(statement(Op::new_table, variable));
  std::optional<Node> limit;
  if (query.limit) limit = scope.share(check_value(scope, *query.limit, int_type), steps);
  sort.in.push_back(result);
  const bool keeps_best = limit && !sort.order.empty();
  const Node is_cut = keeps_best ? scope.counter(boolean(false), steps) : nothing();
  const std::uint32_t enough = scope.new_label();
  std::vector<Node> selects;
  for (Branch& branch : branches) {
    Node add = keeps_best ? add_if_among_best(scope, std::move(branch.values), sort, *limit, is_cut)
                          : append(result, std::move(branch.values));
    if (limit && !keeps_best) {
      add = in_order(when(negation(less(count_of(result), *limit)), statement(Op::leave, enough)), std::move(add));
    }
    selects.push_back(branch.for_each(std::move(add)));
  }
  steps.push_back(statement(Op::block, enough, sequence(std::move(selects))));
  if (!sort.order.empty()) {
    steps.push_back(std::move(sort));
    if (limit) steps.push_back(statement(Op::truncate, 0, result, *limit));
  }
  return sequence(std::move(steps));
}

/// For code that moves to a kernel of its own.
void renumber(Node& node, std::uint32_t first_variable, std::uint32_t first_label) {
  if (names_variable(node.op)) node.index = node.index - first_variable + ir::first_parameter;
  if (names_label(node.op)) node.index -= first_label;
  for (Node& operand : node.in) renumber(operand, first_variable, first_label);
}

}  // namespace

Relation check_query(Scope& scope, const ast::Query& query) {
  const std::uint32_t variable = scope.new_table(nullptr);
  const std::uint32_t first_label = scope.function.label_count;
  Node steps = fill(scope, query, variable);
  const Schema* schema = scope.function.variables[variable].schema;
  const bool is_correlated =
      ir::contains(steps, [&](const Node& n) { return names_variable(n.op) && n.index < variable; });
  if (is_correlated || !scope.around.repeats) return {.schema = schema, .variable = variable, .fill = std::move(steps)};

  ir::Function& kernel = scope.script.new_function("select", query.span);
  std::ranges::copy(std::span(scope.function.variables).subspan(variable), std::back_inserter(kernel.variables));
  kernel.variables[ir::result_variable].schema = schema;
  kernel.label_count = scope.function.label_count - first_label;
  renumber(steps, variable, first_label);
  // The select's own variable becomes another name for the kernel's result.
  Node result{.op = Op::variable, .index = ir::result_variable, .schema = schema};
  kernel.body = in_order(statement(Op::let, ir::first_parameter, std::move(result)), std::move(steps));
  const Table& table = scope.script.program.queries.emplace_back(
      Table{.name = "select", .facet = Table::Facet::query, .query = &kernel, .schema = *schema});
  return {.schema = &table.schema, .table = &table};
}

Relation as_local(Scope& scope, Relation relation) {
  if (!relation.table) return relation;
  const Node rows = scope.variable(scope.new_table(relation.schema));
  return {.schema = relation.schema,
          .variable = rows.index,
          .fill = in_order(statement(Op::new_table, rows.index), read_all(scope, relation, rows))};
}

Node check_single_value(Scope& scope, const ast::Query& query) {
  Relation relation = as_local(scope, check_query(scope, query));
  if (relation.schema->names().size() != 1) {
    scope.script.refuse(query.span, mistakes::bad_select, "a select that stands for a value has one column");
  }
  const Node rows = scope.variable(relation.variable);
  Node several =
      make(Op::fail, {}, query.span, scope.text("a select that stands for one value has found several rows"));
  Node first = make(Op::row_at, {}, query.span, rows, integer(0));
  first.schema = relation.schema;
  const Field& column = (*relation.schema)[0];
  return in_order(std::move(relation.fill), when(less(integer(1), count_of(rows)), std::move(several)),
                  choice(less(integer(0), count_of(rows)), field_of(std::move(first), column), initial(column.type)));
}

const ir::Function& query_kernel(const Scope& outside, const ast::Query& query) {
  ir::Function& kernel = outside.script.new_function("select", query.span);
  Scope scope = outside.within(kernel);
  kernel.body = fill(scope, query, ir::result_variable);
  return kernel;
}

ast::Query rows_to_walk(Script& script, const ast::Expression& rows) {
  if (rows.query) return *rows.query;
  if (rows.kind != Syntax::name && rows.kind != Syntax::member) {
    throw Refusal(script.report(rows.span, mistakes::unknown_object, "table", rows.span.text())
                      .cure("a loop walks a table, a select, or a range: `for i in 1..12`"));
  }
  return all_of(rows);
}

ast::Query all_of(const ast::Expression& table) {
  ast::Select select{.span = table.span, .columns = {{.kind = Syntax::star, .span = table.span}}, .from = table};
  return {.span = table.span, .selects = {std::move(select)}};
}

}  // namespace bwchain::check
