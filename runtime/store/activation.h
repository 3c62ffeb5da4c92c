#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/keyed_update.h"
#include "runtime/storage/warehouse.h"
#include "runtime/table/parallel.h"

namespace bwchain {

struct ActivationCounts {
  std::size_t requests = 0;
  std::size_t records = 0;
  std::size_t added = 0;
  std::size_t changed = 0;
  std::size_t removed = 0;
  std::size_t repeated = 0;

  void operator+=(const ActivationCounts& other);
};

/// Applies requests to the table of a keyed store.
struct Activator {
  const Object& store;
  ObjectState& state;
  Transaction& transaction;
  const Workers& workers;
  Timestamp time;
  /// Calls `visit` with each of the store's records in `rows` that lies within the selection of a complete load.
  std::function<void(const Request& load, const ReadableTable& rows, const std::function<void(const char*)>& visit)>
      select;
  bool may_empty_snapshot = false;
  ActivationCounts counts;

  /// The green requests that wait, up to the first held one. False if there are none.
  bool activate_waiting();

  /// The newest request, ahead of any others that wait.
  void activate_newest() { activate(std::array{state.requests.size() - 1}); }

 private:
  void activate(std::span<const std::size_t> places);
  KeyedUpdate fold_records(std::span<const Request* const> requests);
  SegmentPtr keys_at_stake(std::span<const Request* const> requests, std::size_t place);
};

}  // namespace bwchain
