#include <condition_variable>
#include <set>

#include "runtime/storage/database.h"
#include "runtime/storage/warehouse.h"

namespace bwchain {
namespace {

class MemoryWarehouse final : public Warehouse {
 public:
  std::unique_ptr<Transaction> begin(std::vector<const Object*> written, const Waiting& waiting) override {
    return std::make_unique<Change>(*this, std::move(written), waiting);
  }

  Lock lock(const std::string& name, const Waiting& waiting) override {
    std::unique_lock guard(mutex_);
    while (!locked_.insert(name).second) {
      guard.unlock();
      waiting(name, "another step");
      guard.lock();
      unlocked_.wait_for(guard, std::chrono::milliseconds(10), [&] { return !locked_.contains(name); });
    }
    guard.unlock();
    return {this, [name](MemoryWarehouse* warehouse) {
              const std::scoped_lock guard(warehouse->mutex_);
              warehouse->locked_.erase(name);
              warehouse->unlocked_.notify_all();
            }};
  }

  bool is_locked(const std::string& name) override {
    const std::scoped_lock guard(mutex_);
    return locked_.contains(name);
  }

  void use_journal(Journaling /*kind*/, const JournalWork& work) override {
    const std::scoped_lock guard(journal_mutex_);
    if (!journal_) journal_.emplace("");
    journal_->write([&] { work(*journal_); });
  }

 private:
  using States = std::map<std::string, StatePtr>;

  class Change final : public Transaction {
   public:
    Change(MemoryWarehouse& warehouse, std::vector<const Object*> written, const Waiting& waiting)
        : warehouse_(warehouse), written_(std::move(written)) {
      // All take their locks in one order, so no two wait for each other.
      std::ranges::sort(written_, {}, &Object::name);
      for (const Object* object : written_) locks_.push_back(warehouse.lock(object->name, waiting));
      const std::scoped_lock guard(warehouse.mutex_);
      snapshot_ = warehouse.states_;
    }
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;

    /// A failed process leaves no gap in the numbers, unless another has drawn one since.
    ~Change() override {
      const std::scoped_lock guard(warehouse_.mutex_);
      for (; !numbers_.empty() && numbers_.back() == warehouse_.last_request_; numbers_.pop_back())
        --warehouse_.last_request_;
    }

    std::unique_ptr<SegmentWriter> new_segment() override { return MemorySpace().new_segment(); }

    std::int64_t new_request_number() override {
      const std::scoped_lock guard(warehouse_.mutex_);
      return numbers_.emplace_back(++warehouse_.last_request_);
    }

    void commit() override {
      if (changes().empty()) return;
      for (const JournalWork& entry : entries()) warehouse_.use_journal(Journaling::write, entry);
      const std::scoped_lock guard(warehouse_.mutex_);
      const auto states = std::make_shared<States>(*warehouse_.states_);
      for (const auto& [object, state] : changes()) {
        ensure(std::ranges::contains(written_, object));
        (*states)[object->name] = state;
      }
      warehouse_.states_ = states;
      numbers_.clear();
    }

   private:
    StatePtr read(const Object& object) override {
      const auto state = snapshot_->find(object.name);
      return state == snapshot_->end() ? warehouse_.empty_ : state->second;
    }

    MemoryWarehouse& warehouse_;
    std::vector<const Object*> written_;
    std::vector<Lock> locks_;
    std::shared_ptr<const States> snapshot_;
    std::vector<std::int64_t> numbers_;
  };

  const StatePtr empty_ = std::make_shared<ObjectState>();

  std::mutex mutex_;
  std::condition_variable unlocked_;
  std::set<std::string> locked_;
  std::shared_ptr<const States> states_ = std::make_shared<States>();
  std::int64_t last_request_ = 0;

  std::mutex journal_mutex_;
  std::optional<Database> journal_;
};

}  // namespace

std::unique_ptr<Warehouse> warehouse_in_memory() { return std::make_unique<MemoryWarehouse>(); }

}  // namespace bwchain
