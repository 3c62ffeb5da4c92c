#include "compiler/check/reads.h"

#include <algorithm>
#include <ranges>
#include <span>

namespace bwchain::check {

void walk_with_calls(const ir::Function& function, std::set<const ir::Function*>& seen,
                     const std::function<void(const ir::Node&)>& visit) {
  if (!seen.insert(&function).second) return;
  // Calls can nest far deeper than the stack allows.
  for (std::vector<const ir::Node*> open{&function.body}; !open.empty();) {
    const ir::Node& node = *open.back();
    open.pop_back();
    visit(node);
    for (const ir::Node& operand : node.in | std::views::reverse) open.push_back(&operand);
    const Table* table = node.access ? node.access->table : nullptr;
    const ir::Function* callee = table ? table->query : node.function;
    if (callee && seen.insert(callee).second) open.push_back(&callee->body);
  }
}

void add_objects_read(const ir::Function& function, std::vector<const Object*>& objects) {
  const std::size_t earlier = objects.size();
  std::set<const Object*> met;
  std::set<const ir::Function*> seen;
  walk_with_calls(function, seen, [&](const ir::Node& node) {
    const Object* object = node.access && node.access->table ? node.access->table->object : nullptr;
    if (object && met.insert(object).second && !std::ranges::contains(std::span(objects).first(earlier), object))
      objects.push_back(object);
  });
}

}  // namespace bwchain::check
