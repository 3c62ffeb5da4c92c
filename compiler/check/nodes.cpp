#include "compiler/check/nodes.h"

#include <algorithm>

namespace bwchain::check {

Node sequence(std::vector<Node> steps) {
  if (steps.size() == 1) return std::move(steps.front());
  Node node{.op = Op::sequence};
  if (!steps.empty()) {
    node.type = steps.back().type;
    node.span = steps.back().span;
    node.schema = steps.back().schema;
  }
  node.in = std::move(steps);
  return node;
}

Node choice(Node condition, Node then, Node otherwise) {
  const Type type = then.type;
  const Span span = condition.span;
  return make(Op::choice, type, span, std::move(condition), std::move(then), std::move(otherwise));
}

Node when(Node condition, Node then) {
  const Span span = condition.span;
  return make(Op::choice, {}, span, std::move(condition), std::move(then), nothing());
}

Node both(Node left, Node right) { return choice(std::move(left), std::move(right), boolean(false)); }
Node either(Node left, Node right) { return choice(std::move(left), boolean(true), std::move(right)); }

Node paired_up(std::vector<Node> nodes, const std::function<Node(Node, Node)>& combine) {
  while (nodes.size() > 1) {
    std::vector<Node> pairs;
    for (std::size_t i = 0; i < nodes.size(); i += 2) {
      const bool is_odd_one = i + 1 == nodes.size();
      pairs.push_back(is_odd_one ? std::move(nodes[i]) : combine(std::move(nodes[i]), std::move(nodes[i + 1])));
    }
    nodes = std::move(pairs);
  }
  return std::move(nodes.front());
}

Node any_of(std::vector<Node> conditions) {
  return conditions.empty() ? boolean(false) : paired_up(std::move(conditions), either);
}

Node negation(Node condition) {
  const Span span = condition.span;
  return make(Op::negation, bool_type, span, std::move(condition));
}

Node equal(Node left, Node right) { return make(Op::equal, bool_type, {}, std::move(left), std::move(right)); }
Node less(Node left, Node right) { return make(Op::less, bool_type, {}, std::move(left), std::move(right)); }

std::vector<const Node*> conjuncts(const Node& condition) {
  if (!ir::is_conjunction(condition)) return {&condition};
  std::vector<const Node*> parts = conjuncts(condition.in[0]);
  std::ranges::copy(conjuncts(condition.in[1]), std::back_inserter(parts));
  return parts;
}

Node field_of(Node row, const Field& field, Span span) {
  const std::uint32_t index = row.schema->index_of(field);
  Node node = make(Op::field, field.type, span, std::move(row));
  node.index = index;
  return node;
}

Node set_field(Node row, const Field& field, Node value) {
  const std::uint32_t index = row.schema->index_of(field);
  return statement(Op::set_field, index, std::move(row), std::move(value));
}

Node no_row(const Schema* schema) { return {.op = Op::no_row, .schema = schema}; }

Node count_of(Node table) { return make(Op::count, int_type, {}, std::move(table)); }

Node for_all_rows(Node table, std::uint32_t row_variable, Node body) {
  Node count = count_of(table);
  return statement(Op::for_rows, row_variable, std::move(table), integer(0), std::move(count), std::move(body));
}

Node append(Node table, std::vector<Node> values, Node made_from, Row::Origin origin) {
  Node node = statement(Op::append, static_cast<std::uint32_t>(origin), std::move(table), std::move(made_from));
  std::ranges::move(values, std::back_inserter(node.in));
  return node;
}

std::vector<Node> initial_values(const Schema& schema) {
  std::vector<Node> values;
  values.reserve(schema.size());
  for (const Field& field : schema.fields()) values.push_back(initial(field.type));
  return values;
}

Node is_deletion(const Node& row) {
  const Field& mode = *std::ranges::find(row.schema->fields(), Place::row_mode, &Field::place);
  return equal(field_of(row, mode), constant(Datum::of_number('D'), record_mode_type));
}

std::vector<std::uint32_t> fields_read(const Node& node, std::uint32_t row_variable) {
  std::vector<std::uint32_t> fields;
  ir::walk(node, [&](const Node& part) {
    if (part.op != Op::field || !ir::is_variable(part.in[0], row_variable) || !part.field().is_stored()) return;
    if (!std::ranges::contains(fields, part.index)) fields.push_back(part.index);
  });
  return fields;
}

bool names_variable(Op op) {
  return op == Op::variable || op == Op::let || op == Op::assign || op == Op::new_table || op == Op::for_rows ||
         op == Op::upsert || op == Op::overwrite || op == Op::keep_table || op == Op::scan || op == Op::with_line;
}

bool names_label(Op op) { return op == Op::block || op == Op::leave; }

}  // namespace bwchain::check
