#include "runtime/disk/upkeep.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;

/// Reads through places of its own, since what this process has written or checked before would be trusted.
std::vector<std::string> damage_in(DiskTransaction& transaction, SegmentFolder& files, SegmentFolder& stored,
                                   const Workers& workers) {
  Database& database = transaction.snapshot();
  std::vector<std::string> messages;
  database.run("PRAGMA integrity_check(1)", {}, [&](const Database::Row& row) {
    if (row.bytes(0) != "ok") messages.push_back(fmt::format("{} is damaged: {}", database.name(), row.bytes(0)));
  });
  std::set<std::uint64_t> damaged;
  for (const auto& [object, outline] : catalog::outlines(database, stored)) {
    const StatePtr state = transaction.entry(object).state;
    for (const Segment* known : catalog::References(*state).segments) {
      if (!known->place() || damaged.contains(known->place()->file)) continue;
      try {
        const SegmentPtr segment = files.open(*known->place());
        workers.run(segment->block_count(), [&](std::size_t block, unsigned) { segment->block(block); });
      } catch (const ProcessError& error) {
        damaged.insert(known->place()->file);
        messages.push_back(fmt::format("{}: {}", object, error.what()));
      }
    }
  }
  return messages;
}

}  // namespace

std::vector<std::string> find_damage(DiskWarehouse& warehouse, const Workers& workers) {
  return damage_in(*warehouse.begin_on_disk({}), warehouse.segments(), warehouse.segments(), workers);
}

std::uintmax_t back_up(DiskWarehouse& warehouse, const fs::path& folder, const Workers& workers) {
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw ProcessError("{} is not empty; a backup goes into a new folder", folder.string());
  }
  const std::unique_ptr<DiskTransaction> transaction = warehouse.begin_on_disk({});
  constexpr std::size_t most_resident = std::size_t{256} << 20;
  SegmentFolder copies(folder / "segments", most_resident);
  make_folder(copies.path());
  std::uintmax_t bytes = 0;
  for (const std::uint64_t file : catalog::files(transaction->snapshot(), false)) {
    workers.stop_if_interrupted();
    fs::copy_file(warehouse.segments().path_of(file), copies.path_of(file));
    File copy = File::open(copies.path_of(file));
    copy.sync();
    bytes += copy.size();
  }
  sync_folder(copies.path());
  if (const std::vector<std::string> damage = damage_in(*transaction, copies, warehouse.segments(), workers);
      !damage.empty()) {
    throw ProcessError("the copy is not whole; `status --check` shows whether the warehouse is. {}", damage.front());
  }

  const fs::path unfinished = folder / "catalog.part";
  {
    Database catalog(unfinished);
    transaction->snapshot().copy_to(catalog);
  }
  File::open(unfinished).sync();
  bytes += fs::file_size(unfinished);
  fs::rename(unfinished, DiskWarehouse::catalog_in(folder));
  sync_folder(folder);
  return bytes;
}

}  // namespace bwchain
