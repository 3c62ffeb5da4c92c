#pragma once

#include "runtime/disk/catalog.h"
#include "runtime/disk/disk_space.h"
#include "runtime/disk/locks.h"
#include "runtime/storage/warehouse.h"

namespace bwchain {

class DiskTransaction;

/// A warehouse in a folder, which any number of processes may use at once. A commit syncs its new files and their
/// folder and then the catalog, so after a crash the catalog names only whole files; those that it does not name are
/// removed.
class DiskWarehouse final : public Warehouse {
 public:
  /// Makes the warehouse if there is none, and removes what a crash has left behind.
  DiskWarehouse(std::filesystem::path folder, std::size_t memory_limit);

  static bool exists(const std::filesystem::path& folder);
  static std::filesystem::path catalog_in(const std::filesystem::path& folder) { return folder / "catalog.sqlite"; }

  std::unique_ptr<Transaction> begin(std::vector<const Object*> written, const Waiting& waiting) override;
  std::unique_ptr<DiskTransaction> begin_on_disk(std::vector<const Object*> written, const Waiting& waiting = {});
  Lock lock(const std::string& name, const Waiting& waiting) override;
  bool is_locked(const std::string& name) override { return WriterLock::is_held(locks(), name); }
  void use_journal(Journaling kind, const JournalWork& work) override;

  SegmentFolder& segments() { return segments_; }

 private:
  friend class DiskTransaction;

  std::filesystem::path locks() const { return folder_ / "locks"; }
  void prepare_catalog();
  void remove_leftovers();
  std::vector<std::uint64_t> unneeded_files(Database& database, const Presence& presence) const;
  void remove(std::span<const std::uint64_t> files) const;

  std::filesystem::path folder_;
  SegmentFolder segments_;

  std::mutex mutex_;
  std::unique_ptr<Database> writer_;
  std::vector<std::unique_ptr<Database>> idle_readers_;
  /// Objects as they were last read or written, and how many bytes of their segments are in memory.
  std::map<std::string, catalog::Entry, std::less<>> known_;
  std::size_t known_bytes_ = 0;
};

class DiskTransaction final : public Transaction {
 public:
  DiskTransaction(DiskWarehouse& warehouse, std::vector<const Object*> written, const Warehouse::Waiting& waiting);
  ~DiskTransaction() override;

  std::unique_ptr<SegmentWriter> new_segment() override;
  std::int64_t new_request_number() override;
  void commit() override;
  std::vector<ForeignDtp> foreign_dtps(const Object& source) override;
  Derived derived(std::string_view name, std::uint64_t version, const std::function<Derived()>& make) override;

  /// An object whatever its declaration is now, and whether the script has it or not.
  catalog::Entry& entry(const std::string& object);
  Database& snapshot() { return *snapshot_; }

 private:
  StatePtr read(const Object& object) override;
  DiskSpace& space();

  DiskWarehouse& warehouse_;
  std::vector<const Object*> written_;
  std::vector<Warehouse::Lock> locks_;
  std::optional<Presence> presence_;
  std::unique_ptr<Database> snapshot_;
  std::map<std::string, catalog::Entry> entries_;
  std::map<const Object*, StatePtr> suited_;
  std::once_flag space_made_;
  std::optional<DiskSpace> space_;
  bool has_committed_ = false;
};

}  // namespace bwchain
