#pragma once

#include <functional>

#include "compiler/program/ir.h"

/// Shorthand for building IR.
namespace bwchain::check {

using ir::Node;
using ir::Op;

template <typename... Operands>
Node make(Op op, Type type, Span span, Operands... operands) {
  Node node{.op = op, .type = type, .span = span};
  node.in.reserve(sizeof...(operands));
  (node.in.push_back(std::move(operands)), ...);
  return node;
}

template <typename... Operands>
Node statement(Op op, std::uint32_t index, Operands... operands) {
  Node node = make(op, {}, {}, std::move(operands)...);
  node.index = index;
  return node;
}

template <typename... Operands>
Node native(const Builtin& builtin, Span span, Operands... operands) {
  Node node = make(Op::native, builtin.result, span, std::move(operands)...);
  node.native = &builtin;
  return node;
}

inline Node constant(Datum value, Type type, Span span = {}) {
  return {.op = Op::constant, .type = type, .span = span, .constant = value};
}
inline Node initial(Type type) { return constant({}, type); }
inline Node integer(std::int64_t value) { return constant(Datum::of_number(value), int_type); }
inline Node boolean(bool value) { return constant(Datum::of_number(value ? 1 : 0), bool_type); }
inline Node nothing() { return {}; }

/// Has the type of its last step.
Node sequence(std::vector<Node> steps);

template <typename... Steps>
Node in_order(Steps... steps) {
  return sequence(std::move(make(Op::sequence, {}, {}, std::move(steps)...).in));
}

/// Combines one or more nodes in their order, neighbour with neighbour, so that a long list makes a shallow tree.
Node paired_up(std::vector<Node> nodes, const std::function<Node(Node, Node)>& combine);

Node choice(Node condition, Node then, Node otherwise);
Node when(Node condition, Node then);
Node both(Node left, Node right);
Node either(Node left, Node right);
Node any_of(std::vector<Node> conditions);
Node negation(Node condition);
Node equal(Node left, Node right);
Node less(Node left, Node right);

/// The parts of a condition that `and` joins.
std::vector<const Node*> conjuncts(const Node& condition);

Node field_of(Node row, const Field& field, Span span = {});
Node set_field(Node row, const Field& field, Node value);
Node no_row(const Schema* schema);
Node count_of(Node table);
Node for_all_rows(Node table, std::uint32_t row_variable, Node body);

/// One value for each field of the table. A row of a package also says what it was made from.
Node append(Node table, std::vector<Node> values, Node made_from = no_row(nullptr),
            Row::Origin origin = Row::Origin::record);
std::vector<Node> initial_values(const Schema& schema);

/// Whether the row of a package is a `D` record.
Node is_deletion(const Node& row);

/// Indices of the stored fields that `node` reads from the row in a variable.
std::vector<std::uint32_t> fields_read(const Node& node, std::uint32_t row_variable);

/// Whether the `index` of such a node is that of a variable, or of a label.
bool names_variable(Op op);
bool names_label(Op op);

}  // namespace bwchain::check
