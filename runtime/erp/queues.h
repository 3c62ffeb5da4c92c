#pragma once

#include "compiler/program/objects.h"
#include "runtime/store/record_log.h"

/// An extractor keeps its setup table, its extraction queue and its delta queue or change pointers as batches of
/// records. The delta queue is there once, and each subscriber has its own position in it.
namespace bwchain {

constexpr std::string_view setup_batch = "setup";
constexpr std::string_view pending_batch = "pending";
/// In the delta queue, or change pointers. It takes a number for each of its units of work, and goes by the last.
constexpr std::string_view delta_batch = "delta";

constexpr std::int64_t changes_per_unit = 10'000;
constexpr std::int64_t units_for(std::int64_t changes) { return (changes + changes_per_unit - 1) / changes_per_unit; }

/// Those of one kind, with a number above `after`.
std::vector<const Request*> batches(const ObjectState& extractor, std::string_view kind, std::int64_t after = 0);
std::vector<SegmentPtr> records_in(std::span<const Request* const> batches);
RecordLog log_of(std::span<const SegmentPtr> records);

/// What will reach a DataSource without a further posting, if it subscribes now at the latest.
std::vector<SegmentPtr> records_under_way(const ObjectState& extractor, std::string_view datasource);

void add_setup(ObjectState& state, SegmentPtr records, Timestamp now);
void add_posting(const Object& extractor, ObjectState& state, SegmentPtr records, std::size_t changes, Timestamp now);

/// The collective run. Gives the number of changes that it has taken from the extraction queue.
std::int64_t collect_postings(const Object& extractor, ObjectState& state, SegmentSpace& space, Timestamp now);

/// Collects what an earlier update mode has left in the extraction queue, if the present one has no collective run.
void collect_leftovers(const Object& extractor, ObjectState& state, SegmentSpace& space, Timestamp now);

/// From the next batch on.
void subscribe(ObjectState& state, const std::string& datasource);

/// Drops the batches of a delta queue that no subscriber can be sent again.
void drop_sent_batches(const Object& extractor, ObjectState& state);

/// Of change pointers: the newest record of each key, in the order of those changes.
SegmentPtr newest_of_each_key(std::span<const SegmentPtr> records, SegmentSpace& space);

}  // namespace bwchain
