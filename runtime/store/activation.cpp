#include "runtime/store/activation.h"

#include "runtime/store/cube.h"
#include "runtime/store/hierarchy.h"
#include "runtime/store/intervals.h"
#include "runtime/store/record_fold.h"
#include "runtime/store/record_log.h"
#include "runtime/table/local_table.h"

namespace bwchain {

void ActivationCounts::operator+=(const ActivationCounts& other) {
  requests += other.requests;
  records += other.records;
  added += other.added;
  changed += other.changed;
  removed += other.removed;
  repeated += other.repeated;
}

bool Activator::activate_waiting() {
  std::vector<std::size_t> due;
  for (std::size_t i = 0; i < state.requests.size() && state.requests[i]->status != Request::Status::held; ++i) {
    if (state.requests[i]->status == Request::Status::green && state.requests[i]->activation == 0) due.push_back(i);
  }
  // What is activated by itself is done request by request, so that each can be rolled back alone.
  const std::size_t together = store.waits_for_activation() ? due.size() : 1;
  for (std::size_t first = 0; first < due.size(); first += together) activate(std::span(due).subspan(first, together));
  return !due.empty();
}

void Activator::activate(std::span<const std::size_t> places) {
  std::vector<Request*> requests;
  for (const std::size_t place : places) {
    requests.push_back(&ObjectState::edit(state.requests[place]));
    counts.records += requests.back()->rows;
  }
  const bool is_cube = store.kind == ObjectKind::cube;
  const KeyedUpdate update =
      is_cube ? Cube(store, state, transaction, workers).post(*requests.front()) : fold_records(requests);
  if (store.kind == ObjectKind::hierarchy) refuse_loops(store, update.table);

  std::int64_t number = requests.back()->number;
  if (!state.activations.empty() && state.activations.back()->number >= number)
    number = transaction.new_request_number();
  state.activations.push_back(std::make_shared<Activation>(
      number, time, state.active, is_cube ? KeyedTable() : update.table, is_cube ? nullptr : update.changes));
  state.active = merge_layers(update.table, transaction, workers);
  for (Request* request : requests) {
    request->activation = number;
    if (is_cube) continue;
    request->parts.clear();
    request->spared_keys.reset();
  }
  counts +=
      {requests.size(), 0, update.added, update.changed, update.removed, store.time_dependent ? 0 : update.repeated};
}

KeyedUpdate Activator::fold_records(std::span<const Request* const> requests) {
  RecordFold fold(store, state);
  std::vector<SegmentPtr> inputs;
  if (store.time_dependent) {
    fold.add_whole_rows();
    inputs.push_back(splice_intervals(store, state.active, requests, transaction, workers));
  } else {
    for (std::size_t i = 0; i < requests.size(); ++i) {
      if (store.snapshot && requests[i]->is_complete) {
        fold.add_keys_to_remove(*requests[i]);
        inputs.push_back(keys_at_stake(requests, i));
      }
      for (const Part& part : requests[i]->parts) {
        fold.add_records_of(*requests[i]);
        inputs.push_back(part.records);
      }
    }
  }
  // A first load becomes the table as it is. Of a later one, few enough records stay that copying them is better.
  const bool adopt = state.active.empty() && !fold.combines();
  return update_table(state.active, std::move(inputs), fold, adopt, transaction, workers);
}

/// The keys within the selection of a complete load that may have a row when its turn comes.
SegmentPtr Activator::keys_at_stake(std::span<const Request* const> requests, std::size_t place) {
  const Request& load = *requests[place];
  const bool is_made_up_for = std::ranges::any_of(requests.subspan(place + 1), [&](const Request* later) {
    return later->is_complete && later->rows > 0 && later->parts.back().replaces(load.parts.back());
  });
  if (load.rows == 0 && !is_made_up_for && !may_empty_snapshot && !load.may_empty_snapshot) {
    throw ProcessError(
        "request {0} is a complete load with no records, which would empty the snapshot {1}. If that is meant, "
        "use `activate {1}, force: true`; if not, `rollback {1}, request: {0}` or load it again",
        load.number, store.name);
  }
  // Only a key's newest version says whether it lies within the selection.
  RecordLog own;
  RecordLog others;
  for (const Request* request : requests.first(place)) (request->writer == load.writer ? own : others).add(*request);
  KeySet sent;
  LocalTable newest;
  own.for_each([&](const Row& row) {
    const auto [number, is_new] = sent.insert(record_key(row.record));
    if (is_new) newest.add(row);
    newest.rows[number] = row;
  });
  KeySet spared;
  RecordLog stacked;
  if (load.spared_keys) stacked.add(0, load.spared_keys);
  stacked.for_each([&](const Row& row) { spared.insert(record_key(row.record)); });

  RecordWriter keys(transaction);
  std::string key;
  const auto add_key = [&](const char* record) {
    if (spared.contains(record_key(record))) return;
    key.assign(record, record_header_size + record_key(record).size());
    write_record_header(key.data(), key.size(), record_key(record).size());
    keys.add(key.data(), RecordMode::deletion);
  };
  const auto add_unless_sent = [&](const char* record) {
    if (!sent.contains(record_key(record))) add_key(record);
  };
  select(load, newest, add_key);
  select(load, KeyedReader(state.active), add_unless_sent);
  select(load, others, add_unless_sent);
  return keys.finish();
}

}  // namespace bwchain
