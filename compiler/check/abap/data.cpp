#include "compiler/check/abap/data.h"

namespace bwchain::abap {

Value Data::value(std::size_t leaf) const {
  Node node = read(leaf);
  node.span = span;
  return {std::move(node), leaves[leaf].scalar, &leaves[leaf]};
}

Data Data::part(const DataType::Component& component) const {
  const std::size_t first = component.first_leaf;
  Data narrow = *this;
  narrow.type = component.type;
  narrow.leaves = leaves.subspan(first, component.type->leaves.size());
  narrow.read = [whole = read, first](std::size_t leaf) { return whole(first + leaf); };
  for (auto& [condition, target] : narrow.targets) target.components += "-" + component.name;
  if (!write) return narrow;
  narrow.write = [whole = write, first](Writes writes) {
    for (auto& [leaf, value] : writes) leaf += first;
    whole(std::move(writes));
  };
  return narrow;
}

}  // namespace bwchain::abap
