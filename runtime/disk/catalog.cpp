#include "runtime/disk/catalog.h"

#include "runtime/disk/difference.h"

namespace bwchain::catalog {
namespace {

using Blob = Database::Blob;
using Result = const Database::Row&;

/// "bwch"
constexpr std::int64_t application_id = 0x62776368;

enum Kind : std::int64_t { layer_item = 0, request_item = 1, activation_item = 2 };

std::int64_t signed_number(std::uint64_t file) { return static_cast<std::int64_t>(file); }

void put_item(Database& database, std::string_view object, Kind kind, std::int64_t number, const auto& item) {
  database.run("INSERT OR REPLACE INTO items VALUES (?, ?, ?, ?)", {object, kind, number, Blob{Encoder::encode(item)}});
}

void remove_item(Database& database, std::string_view object, Kind kind, std::int64_t number) {
  database.run("DELETE FROM items WHERE object = ? AND kind = ? AND number = ?", {object, kind, number});
}

template <typename Item>
void write_items(Database& database, std::string_view object, Kind kind, const std::vector<Item>& gone,
                 const std::vector<Item>& come) {
  for (const Item& item : gone) remove_item(database, object, kind, item->number);
  for (const Item& item : come) put_item(database, object, kind, item->number, *item);
}

/// What the requests and activations need that a commit leaves as they are. Most commits never have to ask.
class Untouched {
 public:
  Untouched(const ObjectState& before, const ObjectState& after) : before_(before), after_(after) {}

  bool needs(const Layer* layer) { return references().all.contains(layer); }
  bool needs(std::uint64_t file) {
    if (!files_) files_ = references().files();
    return files_->contains(file);
  }

 private:
  const References& references() {
    return references_ ? *references_ : references_.emplace(shared_by(before_, after_));
  }

  const ObjectState& before_;
  const ObjectState& after_;
  std::optional<References> references_;
  std::optional<std::set<std::uint64_t>> files_;
};

/// Returns how many more layers there are now.
std::int64_t write_layers(Database& database, std::string_view object, const References& before,
                          const References& after, Untouched& untouched) {
  std::int64_t last_id =
      database.number("SELECT max(number) FROM items WHERE object = ? AND kind = ?", {object, layer_item});
  std::int64_t more = 0;
  for (const Layer* layer : before.layers) {
    if (after.all.contains(layer) || untouched.needs(layer)) continue;
    remove_item(database, object, layer_item, layer->id);
    --more;
  }
  for (const Layer* layer : after.layers) {
    if (before.all.contains(layer) || (layer->id != 0 && untouched.needs(layer))) continue;
    put_item(database, object, layer_item, layer->id = ++last_id, *layer);
    ++more;
  }
  return more;
}

void write_files(Database& database, std::string_view object, const std::set<std::uint64_t>& before,
                 const std::set<std::uint64_t>& after, Untouched& untouched, std::int64_t generation) {
  for (const std::uint64_t file : after) {
    if (before.contains(file)) continue;
    database.run("INSERT OR IGNORE INTO files VALUES (?, ?)", {signed_number(file), object});
    forget_file(database, file);
  }
  for (const std::uint64_t file : before) {
    if (after.contains(file) || untouched.needs(file)) continue;
    database.run("DELETE FROM files WHERE file = ? AND object = ?", {signed_number(file), object});
    database.run("INSERT INTO retired SELECT ?1, ?2 WHERE NOT EXISTS (SELECT 1 FROM files WHERE file = ?1)",
                 {signed_number(file), generation});
  }
}

/// Goes through the same members as the encoding does.
struct ReferenceWalk {
  template <typename... Values>
  void operator()(const Values&... values) {
    (walk(values), ...);
  }

  template <typename T>
  void walk(const T& value) {
    if constexpr (std::same_as<T, SegmentPtr>) {
      if (value && found.all.insert(value.get()).second) found.segments.push_back(value.get());
    } else if constexpr (std::same_as<T, LayerPtr>) {
      if (!found.all.insert(value.get()).second) return;
      found.layers.push_back(value.get());
      walk(*value);
    } else if constexpr (requires { members(value, *this); }) {
      members(value, *this);
    } else if constexpr (requires { value.second; }) {
      walk(value.second);
    } else if constexpr (std::ranges::range<T> && !std::same_as<T, std::string>) {
      for (const auto& item : value) walk(item);
    }
  }

  References& found;
};

std::int64_t item_count(const ObjectState& state, std::size_t layers) {
  return static_cast<std::int64_t>(layers + state.requests.size() + state.activations.size());
}

}  // namespace

bool is_set_up(Database& database) {
  const std::int64_t version = database.number("PRAGMA user_version");
  if (version == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0) return false;
  if (database.number("PRAGMA application_id") != application_id)
    throw ProcessError("{} is not the catalog of a bwchain warehouse", database.name());
  if (version > format_version) {
    throw ProcessError(
        "{} has format {}, which a newer bwchain has written; this one reads up to format {}. Upgrade bwchain to open "
        "it",
        database.name(), version, format_version);
  }
  return true;
}

void set_up(Database& database) {
  static_assert(format_version == 1 && application_id == 1651991400);
  database.run("PRAGMA auto_vacuum = FULL");
  database.run("PRAGMA journal_mode = WAL");
  database.write([&] {
    database.run("CREATE TABLE counters (generation INTEGER, request INTEGER)");
    database.run("INSERT INTO counters VALUES (0, 0)");
    database.run(
        "CREATE TABLE objects (name TEXT PRIMARY KEY, generation INTEGER, items INTEGER, outline BLOB, state BLOB)");
    database.run(
        "CREATE TABLE items (object TEXT, kind INTEGER, number INTEGER, body BLOB, PRIMARY KEY (object, kind, number)) "
        "WITHOUT ROWID");
    database.run("CREATE TABLE files (file INTEGER, object TEXT, PRIMARY KEY (file, object)) WITHOUT ROWID");
    database.run("CREATE TABLE retired (file INTEGER PRIMARY KEY, generation INTEGER)");
    database.run("PRAGMA application_id = 1651991400");
    database.run("PRAGMA user_version = 1");
  });
}

References::References(const ObjectState& state) {
  ReferenceWalk walk{*this};
  walk(state);
  for (const auto& request : state.requests) walk(*request);
  for (const auto& activation : state.activations) walk(*activation);
}

std::set<std::uint64_t> References::files() const {
  std::set<std::uint64_t> files;
  for (const Segment* segment : segments) {
    if (segment->place()) files.insert(segment->place()->file);
  }
  return files;
}

std::int64_t generation(Database& database) { return database.number("SELECT generation FROM counters"); }

std::int64_t generation_of(Database& database, std::string_view object) {
  return database.number("SELECT generation FROM objects WHERE name = ?", {object});
}

std::map<std::string, Outline, std::less<>> outlines(Database& database, SegmentFolder& folder) {
  std::map<std::string, Outline, std::less<>> all;
  Decoder decoder(folder, database.name());
  database.run("SELECT name, outline FROM objects", {},
               [&](Result row) { decoder.decode(row.bytes(1), all[std::string(row.bytes(0))]); });
  return all;
}

Entry read(Database& database, SegmentFolder& folder, std::string_view object) {
  const auto state = std::make_shared<ObjectState>();
  Decoder decoder(folder, database.name());
  const auto decoded = [&]<typename Item>(std::shared_ptr<Item> item, Result row) {
    decoder.decode(row.bytes(2), *item);
    return item;
  };
  database.run("SELECT kind, number, body FROM items WHERE object = ? ORDER BY kind, number", {object},
               [&](Result row) {
                 if (row.number(0) == layer_item) {
                   (decoder.layers[row.number(1)] = decoded(std::make_shared<Layer>(), row))->id = row.number(1);
                 } else if (row.number(0) == request_item) {
                   state->requests.push_back(decoded(std::make_shared<Request>(), row));
                 } else {
                   state->activations.push_back(decoded(std::make_shared<Activation>(), row));
                 }
               });
  Entry entry{.state = state};
  std::int64_t items = 0;
  database.run("SELECT generation, items, outline, state FROM objects WHERE name = ?", {object}, [&](Result row) {
    entry.generation = row.number(0);
    items = row.number(1);
    decoder.decode(row.bytes(2), entry.outline);
    decoder.decode(row.bytes(3), *state);
  });
  if (items != item_count(*state, decoder.layers.size())) {
    throw ProcessError("{} is damaged: entries of {} are missing. Restore the warehouse from a backup", database.name(),
                       object);
  }
  return entry;
}

std::set<std::uint64_t> files(Database& database, bool retired) {
  std::set<std::uint64_t> all;
  const auto add = [&](Result row) { all.insert(all.end(), row.number(0)); };
  database.run("SELECT file FROM files", {}, add);
  if (retired) database.run("SELECT file FROM retired", {}, add);
  return all;
}

std::int64_t next_generation(Database& database) {
  return database.number("UPDATE counters SET generation = generation + 1 RETURNING generation");
}
std::int64_t next_request_number(Database& database) {
  return database.number("UPDATE counters SET request = request + 1 RETURNING request");
}

void write(Database& database, std::string_view object, const Entry& before, const Entry& after,
           const References& needed) {
  ensure(generation_of(database, object) == before.generation);
  const ObjectState gone = not_shared_with(*before.state, *after.state);
  const ObjectState come = not_shared_with(*after.state, *before.state);
  const References old(gone);
  Untouched untouched(*before.state, *after.state);
  const std::int64_t layers = database.number("SELECT items FROM objects WHERE name = ?", {object}) -
                              item_count(*before.state, 0) + write_layers(database, object, old, needed, untouched);
  write_items(database, object, request_item, gone.requests, come.requests);
  write_items(database, object, activation_item, gone.activations, come.activations);
  write_files(database, object, old.files(), needed.files(), untouched, after.generation);
  database.run("INSERT OR REPLACE INTO objects VALUES (?, ?, ?, ?, ?)",
               {object, after.generation, item_count(*after.state, layers), Blob{Encoder::encode(after.outline)},
                Blob{Encoder::encode(*after.state)}});
}

std::map<std::uint64_t, std::int64_t> retired_files(Database& database) {
  std::map<std::uint64_t, std::int64_t> retired;
  database.run("SELECT file, generation FROM retired", {}, [&](Result row) { retired[row.number(0)] = row.number(1); });
  return retired;
}

void forget_file(Database& database, std::uint64_t file) {
  database.run("DELETE FROM retired WHERE file = ?", {signed_number(file)});
}

}  // namespace bwchain::catalog
