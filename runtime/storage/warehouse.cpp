#include "runtime/storage/warehouse.h"

namespace bwchain {
namespace {

class MemoryWarehouse final : public Warehouse {
 public:
  std::unique_ptr<Transaction> begin(std::vector<const Object*> written) override {
    return std::make_unique<Change>(*this, std::move(written));
  }

 private:
  class Change final : public Transaction {
   public:
    Change(MemoryWarehouse& warehouse, std::vector<const Object*> written)
        : warehouse_(warehouse), written_(std::move(written)), last_request_(warehouse.last_request_) {}

    std::unique_ptr<SegmentWriter> new_segment() override { return MemorySpace().new_segment(); }
    std::int64_t new_request_number() override { return ++last_request_; }

    void commit() override {
      for (const auto& [object, state] : changes()) {
        ensure(std::ranges::contains(written_, object));
        warehouse_.states_[object] = state;
      }
      warehouse_.last_request_ = last_request_;
    }

   private:
    StatePtr read(const Object& object) override {
      const auto state = warehouse_.states_.find(&object);
      return state == warehouse_.states_.end() ? warehouse_.empty_ : state->second;
    }

    MemoryWarehouse& warehouse_;
    std::vector<const Object*> written_;
    std::int64_t last_request_;
  };

  std::map<const Object*, StatePtr> states_;
  StatePtr empty_ = std::make_shared<ObjectState>();
  std::int64_t last_request_ = 0;
};

}  // namespace

StatePtr Transaction::get(const Object& object) {
  const std::scoped_lock lock(mutex_);
  const auto changed = changes_.find(&object);
  return changed == changes_.end() ? read(object) : changed->second;
}

void Transaction::put(const Object& object, ObjectState state) {
  const std::scoped_lock lock(mutex_);
  changes_[&object] = std::make_shared<ObjectState>(std::move(state));
}

std::unique_ptr<Warehouse> warehouse_in_memory() { return std::make_unique<MemoryWarehouse>(); }

}  // namespace bwchain
