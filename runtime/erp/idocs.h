#pragma once

#include "compiler/program/objects.h"
#include "runtime/storage/state.h"

namespace bwchain {

/// The IDocs of one request in one system: a request IDoc, and the info IDocs that answer it.
class IdocExchange {
 public:
  enum class Phase { not_sent, waiting, processed };

  /// `state` is that of the system's IDocs.
  IdocExchange(const Object& idocs, ObjectState& state, std::int64_t request)
      : idocs_(idocs), state_(state), request_(request) {}

  Phase phase() const;

  void leave_waiting(const Object& datasource, std::string_view mode, Timestamp now, SegmentSpace& space);
  /// Processes the request IDoc that waits, or else a new one.
  void answer(const Object& datasource, std::string_view mode, std::span<const std::size_t> packages, bool has_finished,
              Timestamp now, SegmentSpace& space);

  /// Takes over the same request's IDocs from another system.
  void copy_from(const ObjectState& other);

 private:
  Request& entry();

  const Object& idocs_;
  ObjectState& state_;
  std::int64_t request_;
};

}  // namespace bwchain
