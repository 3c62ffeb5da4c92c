#pragma once

#include "compiler/program/ir.h"

namespace bwchain::ir {

/// The `index` of a choice, an attempt or a sequence that a script spells out, unlike those that lowering makes up.
enum class Mark : std::uint32_t {
  none,
  // Choices
  branch,    ///< An `if`, be it a statement or a value.
  filter,    ///< in[1] drops the record.
  deletion,  ///< Likewise, for a `delete ... where`.
  success,   ///< in[1] sets `sy-subrc` to 0, and in[2] to something else.
  // An attempt
  fallback,
  // Sequences
  function,  ///< Its body.
  arm,
  no_arm,  ///< Where a `match` with no `else` goes on if no arm is taken.
  loop,    ///< Its body.
};

inline Mark mark_of(const Node& node) {
  const bool may_have_one = node.op == Op::choice || node.op == Op::attempt || node.op == Op::sequence;
  return may_have_one ? static_cast<Mark>(node.index) : Mark::none;
}

inline Node marked(Mark mark, Node node, std::optional<Span> span = std::nullopt) {
  node.index = static_cast<std::uint32_t>(mark);
  node.span = span.value_or(node.span);
  return node;
}

inline Node marked_block(Mark mark, Span span, Node statements) {
  Node block;
  block.in.push_back(std::move(statements));
  return marked(mark, std::move(block), span);
}

}  // namespace bwchain::ir
