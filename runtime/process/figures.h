#pragma once

#include <functional>

#include "compiler/program/objects.h"
#include "runtime/storage/state.h"

/// How much a store holds and what waits in it, for `bwchain status`, the monitor and the metrics.
namespace bwchain {

struct Backlog {
  /// The first four count requests, and the others records.
  enum class Kind : std::uint8_t { to_fetch, to_activate, held, not_arrived, to_collect, to_load, to_repair };

  Kind kind;
  std::size_t count = 0;
  /// The DTP that fetches or whose error stack it is, or the DataSource that loads from an extractor; else empty.
  std::string by;

  bool counts_requests() const { return kind <= Kind::not_arrived; }
};
std::string_view format_as(Backlog::Kind kind);

struct StoreFigures {
  std::size_t rows = 0;
  std::size_t requests = 0;
  Timestamp changed = Timestamp::initial;  ///< The start of its newest request.
  std::vector<Backlog> backlogs;           ///< Each that such a store can have, also where the count is zero.
};

/// Whether the script means it to hold data.
bool holds_data(const Object& object);

/// `state_of` is asked for the store and the sources of its DTPs. No rows are read.
StoreFigures figures_of(const Object& store, const std::function<StatePtr(const Object&)>& state_of);

std::size_t rows_held(const ObjectState& state, bool is_log);
/// How many requests or activations a source has had since that position.
std::size_t deliveries_due(const Object& source, const ObjectState& state, std::int64_t position);

}  // namespace bwchain
