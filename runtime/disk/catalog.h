#pragma once

#include <set>
#include <unordered_set>

#include "runtime/disk/encoding.h"
#include "runtime/storage/database.h"

/// The tables of catalog.sqlite: all that a warehouse knows but its rows.
namespace bwchain::catalog {

constexpr std::int64_t format_version = 1;

/// False for a file with no tables yet. Refuses one of another program or of a newer format.
bool is_set_up(Database& database);
void set_up(Database& database);

/// An object as the catalog has it.
struct Entry {
  std::int64_t generation = 0;  ///< Of the commit that last changed it; 0 if none has.
  Outline outline;
  StatePtr state = std::make_shared<ObjectState>();
};

/// The segments and layers that a state needs, each once.
struct References {
  explicit References(const ObjectState& state);

  /// Of those that have a place.
  std::set<std::uint64_t> files() const;

  std::vector<const Segment*> segments;
  std::vector<const Layer*> layers;
  std::unordered_set<const void*> all;
};

std::int64_t generation(Database& database);
std::int64_t generation_of(Database& database, std::string_view object);
std::map<std::string, Outline, std::less<>> outlines(Database& database, SegmentFolder& folder);
Entry read(Database& database, SegmentFolder& folder, std::string_view object);

/// All files that the catalog names; with `retired`, also those that only earlier generations need.
std::set<std::uint64_t> files(Database& database, bool retired);

// The rest must run in a transaction that writes.

std::int64_t next_generation(Database& database);
std::int64_t next_request_number(Database& database);

/// Writes what differs between the two, and retires the files that nothing needs any more.
void write(Database& database, std::string_view object, const Entry& before, const Entry& after,
           const References& needed);

/// The retired files, each with the first generation that does not need it.
std::map<std::uint64_t, std::int64_t> retired_files(Database& database);
void forget_file(Database& database, std::uint64_t file);

}  // namespace bwchain::catalog
