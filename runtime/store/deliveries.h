#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/state.h"

/// What a store hands to its DTPs.
namespace bwchain {

/// The records of a request of a log, or of an activation of a keyed store; or of several in a row.
struct Delivery {
  std::int64_t number = 0;  ///< Of the last of them. Numbers rise within a store.
  std::shared_ptr<const ReadableTable> rows;
  bool is_negated = false;  ///< Whether its reversals have negated key figures.
  bool is_complete = false;
  /// The complete load that it is, or adds to: for a write-optimized store, also whose it is.
  Selection selection;
  std::string origin;
  std::int64_t repair = 0;  ///< A request among them that sends records again.
};

/// What has come since `position`, up to a held request. From position 0, a keyed store delivers its present rows.
std::vector<Delivery> deliveries_after(const Object& source, const ObjectState& state, std::int64_t position);

/// The source's present state as one complete load; nothing for a DataSource that has never been loaded.
std::optional<Delivery> full_delivery(const Object& source, const ObjectState& state);

/// Joins neighbours that are not complete loads.
std::vector<Delivery> joined(std::vector<Delivery> deliveries);

/// The number of the newest delivery that has been purged or compressed, or 0.
std::int64_t purged_through(const ObjectState& state);

/// Where a DTP stands in its source, by its target's state.
std::int64_t position_of(const Dtp& dtp, const ObjectState& target);

}  // namespace bwchain
