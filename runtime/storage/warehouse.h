#pragma once

#include <functional>

#include "compiler/program/objects.h"
#include "runtime/storage/state.h"

namespace bwchain {

class Database;

/// Reads or writes the tables that a warehouse has besides its objects: runs of chains, events and the like.
using JournalWork = std::function<void(Database& journal)>;

/// The warehouse as it was at one moment, with one process's changes on top. They take effect together at `commit`,
/// and not at all if the transaction ends without one. Any thread may read through it; one at a time may change it.
class Transaction : public SegmentSpace {
 public:
  StatePtr get(const Object& object);
  void put(const Object& object, ObjectState state);

  /// The next of the numbers that requests have across the warehouse.
  virtual std::int64_t new_request_number() = 0;
  virtual void commit() = 0;

  /// Is written in the same commit, provided that changes an object.
  void alongside(JournalWork entry) { entries_.push_back(std::move(entry)); }

  /// A delta DTP that has fetched from an object, but belongs to another script.
  struct ForeignDtp {
    std::string name;
    std::string target;
    std::int64_t position;
  };
  virtual std::vector<ForeignDtp> foreign_dtps(const Object& /*source*/) { return {}; }

  /// What `make` gives. A warehouse on disk keeps it under `name` for later processes, until the version is another.
  using Derived = std::vector<std::uint64_t>;
  virtual Derived derived(std::string_view /*name*/, std::uint64_t /*version*/, const std::function<Derived()>& make) {
    return make();
  }

 protected:
  virtual StatePtr read(const Object& object) = 0;
  const std::map<const Object*, StatePtr>& changes() const { return changes_; }
  const std::vector<JournalWork>& entries() const { return entries_; }

 private:
  std::mutex mutex_;
  std::map<const Object*, StatePtr> changes_;
  std::vector<JournalWork> entries_;
};

/// For work whose result is not kept. Its segments go where those of `real` do, and its request numbers are its own.
class ScratchTransaction final : public Transaction {
 public:
  explicit ScratchTransaction(Transaction& real) : real_(real) {}

  std::unique_ptr<SegmentWriter> new_segment() override { return real_.new_segment(); }
  std::int64_t new_request_number() override { return ++last_request_; }
  void commit() override { ensure(false); }

 private:
  StatePtr read(const Object& object) override { return real_.get(object); }

  Transaction& real_;
  std::int64_t last_request_ = 0;
};

/// Any number of threads may use it at once.
class Warehouse {
 public:
  /// Is called over and over while another holds a lock that is needed. It may throw.
  using Waiting = std::function<void(const std::string& name, const std::string& holder)>;
  /// Is held until it is destroyed, or its process dies.
  using Lock = std::shared_ptr<const void>;

  /// What a kill leaves is always whole. Only `synced` also survives a power cut once it has returned.
  enum class Journaling { read, write, synced };

  virtual ~Warehouse() = default;

  /// Only the objects in `written` may be changed.
  virtual std::unique_ptr<Transaction> begin(std::vector<const Object*> written, const Waiting& waiting) = 0;

  /// For a name with a capital, which no object has.
  virtual Lock lock(const std::string& name, const Waiting& waiting) = 0;
  virtual bool is_locked(const std::string& name) = 0;

  /// As one transaction of the database.
  virtual void use_journal(Journaling kind, const JournalWork& work) = 0;
};

std::unique_ptr<Warehouse> warehouse_in_memory();

}  // namespace bwchain
