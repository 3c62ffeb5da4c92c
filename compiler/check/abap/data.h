#pragma once

#include <functional>

#include "compiler/check/abap/types.h"
#include "compiler/check/nodes.h"

/// What the names and expressions of a routine stand for.
namespace bwchain::abap {

using ir::Node;
using ir::Op;

/// An elementary value. The type of its node is any in which a leaf of that scalar may be held.
struct Value {
  Node node;
  Scalar scalar;
  const Leaf* from = nullptr;  ///< If it is just what that holds.
};

/// An internal table.
struct Lines {
  Node variable;
  const DataType* type = nullptr;
  std::string name;

  const DataType& line() const { return *type->line; }
};

/// What a field symbol can point to: a variable or a line of a table, or a component of that.
struct Target {
  std::string root;
  bool is_line = false;
  std::string components;  ///< "-a-b"

  auto operator<=>(const Target&) const = default;
};

/// Leaves, by their places, with values as those hold them.
using Writes = std::vector<std::pair<std::size_t, Node>>;

/// A field, a structure or a table, wherever it is. Its nodes read it at the time when they run.
struct Data {
  const DataType* type = nullptr;
  std::span<const Leaf> leaves;
  Span span;
  std::function<Node(std::size_t leaf)> read;
  /// Adds statements. Null if it cannot be changed.
  std::function<void(Writes)> write;
  std::optional<Lines> lines;

  /// Where it may be, each with the condition under which it is; and the line number for those that are lines.
  std::vector<std::pair<Node, Target>> targets;
  Node line_number = check::integer(0);

  Value value(std::size_t leaf = 0) const;
  Data part(const DataType::Component& component) const;
  bool is_elementary() const { return type->shape == DataType::Shape::elementary; }
};

}  // namespace bwchain::abap
