#include "compiler/check/reads.h"

namespace bwchain::check {

void walk_with_calls(const ir::Function& function, std::set<const ir::Function*>& seen,
                     const std::function<void(const ir::Node&)>& visit) {
  if (!seen.insert(&function).second) return;
  ir::walk(function.body, [&](const ir::Node& node) {
    visit(node);
    const Table* table = node.access ? node.access->table : nullptr;
    if (const ir::Function* callee = table ? table->query : node.function) walk_with_calls(*callee, seen, visit);
  });
}

void add_objects_read(const ir::Function& function, std::vector<const Object*>& objects) {
  std::set<const ir::Function*> seen;
  walk_with_calls(function, seen, [&](const ir::Node& node) {
    const Object* object = node.access && node.access->table ? node.access->table->object : nullptr;
    if (object && !std::ranges::contains(objects, object)) objects.push_back(object);
  });
}

}  // namespace bwchain::check
