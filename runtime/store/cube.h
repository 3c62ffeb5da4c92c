#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/keyed_update.h"
#include "runtime/storage/state.h"
#include "runtime/table/key_index.h"

namespace bwchain {

/// A cube keeps each request's records, by who has brought them, and beside them a keyed table of the totals.
class Cube {
 public:
  Cube(const Object& cube, ObjectState& state, SegmentSpace& space, const Workers& workers)
      : cube_(cube), state_(state), space_(space), workers_(workers) {}

  /// The totals with the request added. A complete load first takes back what it replaces.
  KeyedUpdate post(Request& request);

  /// The records that delete these keys: for each contributor, the negation of what it has brought.
  std::vector<Part> deletion_of(const KeySet& keys);

  /// Folds the requests of activations up to `number` together, and says how many they were.
  std::size_t compress_through(std::int64_t number);

 private:
  /// The sum of some parts, as one part of their contributor.
  Part folded(std::span<const Part> parts, const std::function<bool(char*)>& finish);

  const Object& cube_;
  ObjectState& state_;
  SegmentSpace& space_;
  const Workers& workers_;
};

/// The parts of a cube or a write-optimized store that no complete load has replaced, or is waiting to.
std::vector<Part> parts_to_stand(const ObjectState& state);

}  // namespace bwchain
