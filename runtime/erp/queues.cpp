#include "runtime/erp/queues.h"

#include <random>

#include "runtime/table/key_index.h"
#include "runtime/table/local_table.h"

namespace bwchain {
namespace {

using Method = Capture::Method;

bool has_collective_run(const Object& extractor) {
  return extractor.capture.method == Method::queued || extractor.capture.method == Method::unserialized;
}

void add_batch(ObjectState& state, std::string_view kind, std::vector<SegmentPtr> records, std::int64_t count,
               Timestamp now) {
  state.last_batch += kind == delta_batch ? units_for(count) : 1;
  Request batch{.number = state.last_batch, .mode = std::string(kind), .rows = count, .started = now};
  for (SegmentPtr& part : records) batch.parts.push_back({std::move(part)});
  state.requests.push_back(std::make_shared<Request>(std::move(batch)));
}

/// A before image stays with its after image.
SegmentPtr shuffled(std::span<const SegmentPtr> records, std::uint64_t seed, SegmentSpace& space) {
  const RecordLog log = log_of(records);
  LocalTable rows;
  rows.add_all(log);
  std::vector<std::span<const Row>> changes;
  for (std::span<const Row> rest = rows.all(); !rest.empty(); rest = rest.subspan(changes.back().size()))
    changes.push_back(rest.first(rest.front().mode == RecordMode::before ? 2 : 1));
  // Not std::shuffle, whose result differs from one standard library to the next.
  std::mt19937_64 random(seed);
  for (std::size_t left = changes.size(); left > 1; --left) std::swap(changes[left - 1], changes[random() % left]);
  RecordWriter writer(space);
  for (const std::span<const Row> change : changes) {
    for (const Row& row : change) writer.add(row.record, row.mode);
  }
  return writer.finish();
}

}  // namespace

std::vector<const Request*> batches(const ObjectState& extractor, std::string_view kind, std::int64_t after) {
  std::vector<const Request*> found;
  for (const auto& batch : extractor.requests) {
    if (batch->mode == kind && batch->number > after && !batch->is_purged) found.push_back(batch.get());
  }
  return found;
}

std::vector<SegmentPtr> records_in(std::span<const Request* const> batches) {
  std::vector<SegmentPtr> records;
  for (const Request* batch : batches) std::ranges::move(records_of(batch->parts), std::back_inserter(records));
  return records;
}

RecordLog log_of(std::span<const SegmentPtr> records) {
  RecordLog log;
  for (const SegmentPtr& part : records) log.add(0, part);
  return log;
}

std::vector<SegmentPtr> records_under_way(const ObjectState& extractor, std::string_view datasource) {
  const auto own = extractor.subscriptions.find(datasource);
  std::vector<const Request*> due = batches(
      extractor, delta_batch, own == extractor.subscriptions.end() ? extractor.last_batch : own->second.position);
  std::ranges::copy(batches(extractor, pending_batch), std::back_inserter(due));
  return records_in(due);
}

void add_setup(ObjectState& state, SegmentPtr records, Timestamp now) {
  const auto rows = static_cast<std::int64_t>(records->row_count());
  add_batch(state, setup_batch, {std::move(records)}, rows, now);
}

void add_posting(const Object& extractor, ObjectState& state, SegmentPtr records, std::size_t changes, Timestamp now) {
  add_batch(state, has_collective_run(extractor) ? pending_batch : delta_batch, {std::move(records)},
            static_cast<std::int64_t>(changes), now);
  drop_sent_batches(extractor, state);
}

std::int64_t collect_postings(const Object& extractor, ObjectState& state, SegmentSpace& space, Timestamp now) {
  const std::vector<const Request*> pending = batches(state, pending_batch);
  std::int64_t changes = 0;
  for (const Request* batch : pending) changes += batch->rows;
  std::vector<SegmentPtr> records = records_in(pending);
  std::erase_if(state.requests, [](const auto& batch) { return batch->mode == pending_batch; });
  if (changes == 0 || state.subscriptions.empty()) return changes;
  if (extractor.capture.method == Method::unserialized)
    records = {shuffled(records, key_hash(fmt::format("{} {}", extractor.capture.seed, state.last_batch)), space)};
  add_batch(state, delta_batch, std::move(records), changes, now);
  return changes;
}

void collect_leftovers(const Object& extractor, ObjectState& state, SegmentSpace& space, Timestamp now) {
  if (!has_collective_run(extractor)) collect_postings(extractor, state, space, now);
}

void subscribe(ObjectState& state, const std::string& datasource) {
  state.subscriptions[datasource] = {.position = state.last_batch, .kept_after = state.last_batch};
}

void drop_sent_batches(const Object& extractor, ObjectState& state) {
  if (extractor.capture.method == Method::pointers) return;
  std::int64_t unneeded = state.last_batch;
  for (const auto& [name, subscription] : state.subscriptions) unneeded = std::min(unneeded, subscription.kept_after);
  std::erase_if(state.requests,
                [&](const auto& batch) { return batch->mode == delta_batch && batch->number <= unneeded; });
}

SegmentPtr newest_of_each_key(std::span<const SegmentPtr> records, SegmentSpace& space) {
  const RecordLog log = log_of(records);
  LocalTable rows;
  rows.add_all(log);
  KeySet keys;
  for (std::int64_t i = rows.count - 1; i >= 0; --i)
    rows.rows[i].dropped = !keys.insert(record_key(rows.rows[i].record)).second;
  rows.sweep();
  RecordWriter writer(space);
  for (const Row& row : rows.all()) writer.add(row.record, row.mode);
  return writer.finish();
}

}  // namespace bwchain
