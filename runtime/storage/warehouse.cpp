#include "runtime/storage/warehouse.h"

namespace bwchain {

StatePtr Transaction::get(const Object& object) {
  const std::scoped_lock lock(mutex_);
  const auto changed = changes_.find(&object);
  return changed == changes_.end() ? read(object) : changed->second;
}

void Transaction::put(const Object& object, ObjectState state) {
  const std::scoped_lock lock(mutex_);
  changes_[&object] = std::make_shared<ObjectState>(std::move(state));
}

}  // namespace bwchain
