#pragma once

#include <cstddef>
#include <string_view>

namespace bwchain {

/// Takes the records that the tasks of a process make.
class RecordSink {
 public:
  virtual ~RecordSink() = default;

  /// Copies whole records that lie back to back. They end up in the order of `task`, and within one task in the order
  /// of the calls. Several threads may call at once, each for a task of its own. Runs of 100 KiB to 1 MiB suit best.
  virtual void add(std::size_t task, std::string_view records) = 0;
};

}  // namespace bwchain
