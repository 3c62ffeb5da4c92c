#pragma once

#include <map>
#include <string>

#include "runtime/storage/keyed_table.h"
#include "stdlib/primitives/calendar.h"

/// All that the warehouse knows of an object, as plain values. Copies are cheap: they share their segments.
namespace bwchain {

/// Which part of its source a complete load has covered. Each part is a condition, spelt out, or empty.
struct Selection {
  std::string load;
  std::string filter;
  /// The selections of the loads that a write-optimized store has passed on, which are in terms of other sources.
  std::string upstream;

  auto operator<=>(const Selection&) const = default;
  bool is_everything() const { return load.empty() && filter.empty() && upstream.empty(); }

  /// Whether a complete load with this selection replaces an earlier one of the same contributor.
  bool replaces(const Selection& earlier) const {
    return (load.empty() || load == earlier.load) && (filter.empty() || filter == earlier.filter) &&
           (upstream.empty() || upstream == earlier.upstream);
  }
};

/// Records of one request, and who has brought them.
struct Part {
  SegmentPtr records;
  std::string contributor;
  Selection selection;
  bool takes_back = false;  ///< In a cube, it negates all that this contributor had brought for this selection.

  bool replaces(const Part& earlier) const {
    return contributor == earlier.contributor && selection.replaces(earlier.selection);
  }
};

/// Where a DTP stands. It is kept with the target, so that it changes together with the data.
struct DtpState {
  std::int64_t position = 0;  ///< The last delivery of the source that it has fetched.
  std::string filter;
  std::vector<Part> errors;  ///< Each with the complete load that it belongs to, if any.
  /// For a DataStore that sums, the records of the newest complete load of each selection.
  std::vector<Part> totals;
  std::string contributor;  ///< What its parts go by, where that is not its name: a renamed DTP keeps its first.
};

inline std::vector<SegmentPtr> records_of(std::span<const Part> parts) {
  std::vector<SegmentPtr> segments;
  for (const Part& part : parts) segments.push_back(part.records);
  return segments;
}

struct LoadedFile {
  std::string path;
  std::uint64_t size = 0;
  std::int64_t modified = 0;
  std::uint64_t ends = 0;  ///< A hash of its first and last mebibyte.

  /// Its records, whether the load took them or not. The hashes compare only under the same `layout`.
  std::uint64_t rows = 0;
  std::uint64_t layout = 0;
  std::uint64_t first_hash = 0;
  std::uint64_t hash_sum = 0;
};

struct Request {
  enum class Status : std::uint8_t { green, red, held };

  std::int64_t number = 0;
  std::string mode;
  Status status = Status::green;
  std::int64_t rows = 0;
  Timestamp started = Timestamp::initial;
  double seconds = 0;
  std::string message;

  /// A DataStore drops them once they are activated; purging and compressing drop them too.
  std::vector<Part> parts;
  bool is_purged = false;
  bool is_complete = false;
  bool may_empty_snapshot = false;
  bool sends_again = false;  ///< Other requests of its DataSource may have the same records, so it must not be summed.
  std::vector<LoadedFile> files;
  /// In a write-optimized store, the rows that this request deletes: sorted, each `request << 32 | record`.
  SegmentPtr hides;

  std::string dtp;
  DtpState dtp_before;
  std::int64_t source_position = 0;

  /// How far a load has read: its glob, where the next generic delta starts, or the time of a delivery.
  std::string pointer;
  /// The records that the next generic delta will meet again. It compares the `written_fields`.
  SegmentPtr window;

  // In an open hub
  std::string receipt;      ///< Tells at the destination whether it has arrived. Empty until it is sent.
  std::string destination;  ///< For a held init, the system that has sent all its packages.
  bool has_arrived = false;

  // In a keyed store
  std::uint32_t writer = 0;  ///< The bit of its transformation.
  std::vector<std::string> written_fields;
  bool replaces_totals = false;
  SegmentPtr
      spared_keys;  ///< Of a snapshot's load: those whose records are in the error stack, which it does not lack.
  std::int64_t activation = 0;  ///< Zero while it waits.

  /// Lets go of all records, after which it cannot be rolled back.
  void purge() {
    for (Part& part : parts) part.records = MemorySpace().new_segment()->finish();
    dtp_before = {};
    is_purged = true;
  }
};

/// One step of a keyed store from one version to the next.
struct Activation {
  std::int64_t number = 0;
  Timestamp time = Timestamp::initial;
  KeyedTable before;
  KeyedTable after;
  SegmentPtr changes;  ///< As in `KeyedUpdate`.
  bool is_purged = false;

  void purge() { *this = {.number = number, .time = time, .is_purged = true}; }
};

/// Where a DataSource stands in its extractor's queue or pointers.
struct Subscription {
  std::int64_t position = 0;    ///< The last batch that it has been sent.
  std::int64_t kept_after = 0;  ///< It can still be sent the batches after this one.
};

struct ObjectState {
  std::vector<std::shared_ptr<const Request>> requests;
  std::map<std::string, DtpState, std::less<>> dtps;

  KeyedTable active;
  std::vector<std::shared_ptr<const Activation>> activations;
  std::vector<std::string> writers;  ///< The sources of its transformations, by bit; or a table's extractors.
  std::vector<Part> compressed;

  // The source system numbers its own requests, which are called batches.
  std::int64_t last_batch = 0;
  std::map<std::string, Subscription, std::less<>> subscriptions;

  /// Replaces a request or an activation by a copy that may be changed.
  template <typename T>
  static T& edit(std::shared_ptr<const T>& shared) {
    auto copy = std::make_shared<T>(*shared);
    shared = copy;
    return *copy;
  }
};

using StatePtr = std::shared_ptr<const ObjectState>;

}  // namespace bwchain
