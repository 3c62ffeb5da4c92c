#include "runtime/disk/disk_warehouse.h"

#include "runtime/disk/cache.h"
#include "runtime/disk/difference.h"
#include "runtime/disk/subscribers.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;

}  // namespace

bool DiskWarehouse::exists(const fs::path& folder) {
  std::error_code absent;
  return fs::exists(catalog_in(folder), absent);
}

DiskWarehouse::DiskWarehouse(fs::path folder, std::size_t memory_limit)
    : folder_(std::move(folder)), segments_(folder_ / "segments", memory_limit / 4) {
  make_folder(segments_.path());
  make_folder(locks());
  prepare_catalog();
  remove_leftovers();
}

void DiskWarehouse::prepare_catalog() {
  const auto refuse_orphans = [&] {
    if (segments_.list().empty()) return;
    throw ProcessError("{} is missing or empty, but {} holds data. Restore the warehouse from a backup",
                       catalog_in(folder_).string(), segments_.path().string());
  };
  const auto connect = [&] {
    writer_ = std::make_unique<Database>(catalog_in(folder_));
    writer_->set_synced(true);
    return catalog::is_set_up(*writer_);
  };
  // The second generation is made only when the catalog and the folders around it have all reached the disk.
  if (exists(folder_) && connect() && catalog::generation(*writer_) > 1) return;
  const WriterLock maker(locks(), "", [](const std::string&) {});
  if (!exists(folder_) || !connect()) {
    refuse_orphans();
    connect();
    catalog::set_up(*writer_);
  }
  // An earlier attempt may have died before its syncs.
  writer_->write([&] { catalog::next_generation(*writer_); });
  sync_folder(folder_);
  sync_folder(fs::absolute(folder_ / "..").lexically_normal());
  writer_->write([&] { catalog::next_generation(*writer_); });
}

std::vector<std::uint64_t> DiskWarehouse::unneeded_files(Database& database, const Presence& presence) const {
  std::vector<std::uint64_t> files;
  for (const auto& [file, generation] : catalog::retired_files(database)) {
    if (!presence.has_reader_before(generation)) files.push_back(file);
  }
  return files;
}

void DiskWarehouse::remove(std::span<const std::uint64_t> files) const {
  std::error_code left_for_the_next_command;
  for (const std::uint64_t file : files) fs::remove(segments_.path_of(file), left_for_the_next_command);
}

void DiskWarehouse::remove_leftovers() {
  Presence presence(locks());
  presence.stop_reading();
  const std::vector<std::uint64_t> there = segments_.list();
  const auto leftovers = [&] {
    const std::set<std::uint64_t> named = catalog::files(*writer_, true);
    const std::vector<std::uint64_t> unneeded = unneeded_files(*writer_, presence);
    std::vector<std::uint64_t> files;
    std::ranges::copy_if(there, std::back_inserter(files), [&](std::uint64_t file) {
      return named.contains(file) ? std::ranges::binary_search(unneeded, file) : !presence.is_in_use(token_of(file));
    });
    return files;
  };
  if (leftovers().empty()) return;

  // They are judged again while no one can commit, and go only after a synced commit of our own. That makes the catalog
  // which we have seen durable, and overwrites any commit that has failed half-way.
  std::vector<std::uint64_t> files;
  try {
    const bool has_committed = writer_->write(
        [&] {
          files = leftovers();
          if (files.empty()) return;
          writer_->run("PRAGMA quick_check", {}, [&](const Database::Row& row) {
            if (row.bytes(0) != "ok") throw ProcessError("{} is damaged", writer_->name());
          });
          for (const auto& [object, outline] : catalog::outlines(*writer_, segments_)) {
            const std::set<std::uint64_t> needed =
                catalog::References(*catalog::read(*writer_, segments_, object).state).files();
            std::erase_if(files, [&](std::uint64_t file) { return needed.contains(file); });
          }
          catalog::next_generation(*writer_);
        },
        false);
    if (has_committed) remove(files);
  } catch (const ProcessError&) {
    // Tidying can wait: what is wrong is reported by the process that needs it.
    return;
  }
}

std::unique_ptr<Transaction> DiskWarehouse::begin(std::vector<const Object*> written, const Waiting& waiting) {
  return begin_on_disk(std::move(written), waiting);
}

std::unique_ptr<DiskTransaction> DiskWarehouse::begin_on_disk(std::vector<const Object*> written,
                                                              const Waiting& waiting) {
  return std::make_unique<DiskTransaction>(*this, std::move(written), waiting);
}

Warehouse::Lock DiskWarehouse::lock(const std::string& name, const Waiting& waiting) {
  return std::make_shared<WriterLock>(locks(), name, [&](const std::string& holder) { waiting(name, holder); });
}

void DiskWarehouse::use_journal(Journaling kind, const JournalWork& work) {
  const std::scoped_lock lock(mutex_);
  if (kind == Journaling::read) return writer_->read([&] { work(*writer_); });
  writer_->set_synced(kind == Journaling::synced);
  writer_->write([&] { work(*writer_); });
}

DiskTransaction::DiskTransaction(DiskWarehouse& warehouse, std::vector<const Object*> written,
                                 const Warehouse::Waiting& waiting)
    : warehouse_(warehouse), written_(std::move(written)) {
  // All take their locks in one order, so no two wait for each other.
  std::ranges::sort(written_, {}, &Object::name);
  for (const Object* object : written_) locks_.push_back(warehouse.lock(object->name, waiting));
  presence_.emplace(warehouse.locks());
  {
    const std::scoped_lock lock(warehouse.mutex_);
    if (!warehouse.idle_readers_.empty()) {
      snapshot_ = std::move(warehouse.idle_readers_.back());
      warehouse.idle_readers_.pop_back();
    }
  }
  if (!snapshot_) snapshot_ = std::make_unique<Database>(DiskWarehouse::catalog_in(warehouse.folder_));
  snapshot_->run("BEGIN");
  presence_->read_from(catalog::generation(*snapshot_));
}

DiskTransaction::~DiskTransaction() {
  snapshot_->end_transaction();
  const std::scoped_lock lock(warehouse_.mutex_);
  warehouse_.idle_readers_.push_back(std::move(snapshot_));
}

DiskSpace& DiskTransaction::space() {
  std::call_once(space_made_, [&] { space_.emplace(warehouse_.segments_, presence_->take_token()); });
  return *space_;
}

std::unique_ptr<SegmentWriter> DiskTransaction::new_segment() { return space().new_segment(); }

catalog::Entry& DiskTransaction::entry(const std::string& object) {
  if (const auto known = entries_.find(object); known != entries_.end()) return known->second;
  ensure(!has_committed_);
  const std::scoped_lock lock(warehouse_.mutex_);
  catalog::Entry& known = warehouse_.known_[object];
  if (known.generation != catalog::generation_of(*snapshot_, object))
    known = catalog::read(*snapshot_, warehouse_.segments_, object);
  return entries_[object] = known;
}

StatePtr DiskTransaction::read(const Object& object) {
  StatePtr& state = suited_[&object];
  if (state) return state;
  const catalog::Entry& stored = entry(object.name);
  if (stored.generation != 0 && !stored.outline.suits(Outline(object))) {
    throw ProcessError("another script has changed the declaration of {} while this one ran; start it again",
                       object.name);
  }
  return state = stored.state;
}

std::int64_t DiskTransaction::new_request_number() {
  // No sync is needed: the commit that uses the number comes later in the same log.
  const std::scoped_lock lock(warehouse_.mutex_);
  Database& writer = *warehouse_.writer_;
  writer.set_synced(false);
  std::int64_t number = 0;
  writer.write([&] { number = catalog::next_request_number(writer); });
  return number;
}

std::vector<Transaction::ForeignDtp> DiskTransaction::foreign_dtps(const Object& source) {
  std::vector<ForeignDtp> found;
  for (const auto& [target, outline] : catalog::outlines(*snapshot_, warehouse_.segments_)) {
    if (const auto subscriber = subscriber_behind(target); subscriber && !DiskWarehouse::exists(*subscriber)) continue;
    for (const auto& [name, route] : outline.dtps) {
      const auto is_own = [&](const Dtp* dtp) { return dtp->name == name && dtp->target->name == target; };
      if (route.source != source.name || std::ranges::any_of(source.outgoing, is_own)) continue;
      const std::int64_t position = entry(target).state->dtps.at(name).position;
      if (position > 0) found.push_back({name, target, position});
    }
  }
  return found;
}

Transaction::Derived DiskTransaction::derived(std::string_view name, std::uint64_t version,
                                              const std::function<Derived()>& make) {
  return cached(warehouse_.folder_ / "cache" / fmt::format("{:016x}", key_hash(name)), version, make);
}

void DiskTransaction::commit() {
  if (changes().empty()) return;
  struct Change {
    const std::string& name;
    const catalog::Entry& before;
    catalog::Entry after;
    catalog::References needed;
  };
  std::vector<Change> all;
  std::vector<const Segment*> segments;
  for (const auto& [object, state] : changes()) {
    ensure(std::ranges::contains(written_, object));
    const catalog::Entry& before = entry(object->name);
    Change& change = all.emplace_back(object->name, before, catalog::Entry{0, before.outline, state},
                                      catalog::References(not_shared_with(*state, *before.state)));
    change.after.outline.take_on(Outline(*object));
    // Only a DTP that has run has anything that another could inherit.
    std::erase_if(change.after.outline.dtps, [&](const auto& dtp) { return !state->dtps.contains(dtp.first); });
    segments.insert(segments.end(), change.needed.segments.begin(), change.needed.segments.end());
  }
  const std::size_t bytes_in_memory = space().make_durable(segments);

  // The catalog's log can be emptied only while no one reads an old part of it.
  snapshot_->end_transaction();
  has_committed_ = true;
  const std::scoped_lock lock(warehouse_.mutex_);
  Database& writer = *warehouse_.writer_;
  std::vector<std::uint64_t> removable;
  writer.set_synced(true);
  writer.write([&] {
    removable = warehouse_.unneeded_files(writer, *presence_);
    for (const std::uint64_t file : removable) catalog::forget_file(writer, file);
    const std::int64_t generation = catalog::next_generation(writer);
    for (Change& change : all) {
      change.after.generation = generation;
      catalog::write(writer, change.name, change.before, change.after, change.needed);
    }
    for (const JournalWork& entry : entries()) entry(writer);
    // A commit that reports a failure may yet turn out to have been made.
    space().hand_over();
  });
  std::ranges::copy(warehouse_.unneeded_files(writer, *presence_), std::back_inserter(removable));
  warehouse_.remove(removable);

  constexpr std::size_t most_in_memory = std::size_t{64} << 20;
  for (Change& change : all) warehouse_.known_[change.name] = std::move(change.after);
  warehouse_.known_bytes_ += bytes_in_memory;
  if (warehouse_.known_bytes_ <= most_in_memory) return;
  warehouse_.known_.clear();
  warehouse_.known_bytes_ = 0;
}

}  // namespace bwchain
