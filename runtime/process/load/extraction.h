#pragma once

#include "runtime/io/reading.h"
#include "runtime/process/step.h"

namespace bwchain {

/// One load, as its source sees it. The source adds records and notes in `request` how far it has read.
class Extraction {
 public:
  Extraction(Step& step, const Object& source, const Process& statement, ObjectState& state, std::string mode);

  /// Whether the source must send all that it has, and leave its delta position alone.
  bool is_full() const { return request.mode == "full" || request.mode == "repair"; }

  /// The newest request that has moved the source's delta position, or null.
  const Request* last_delta() const;

  /// Gives the records that `read` makes their modes, and keeps those that meet the load's `where`.
  SegmentPtr sift(std::size_t likely_rows, const std::function<void(RecordSink&)>& read);
  /// The same for records of the source's schema; `wanted` is asked about each in their order.
  SegmentPtr sift(const SegmentPtr& records, const std::function<bool(const char*)>& wanted);

  /// Adds sifted records to the request. `read` says how many they were before.
  void add(SegmentPtr records, ReadSummary read);

  Reading reading(RecordSink& sink) const;

  /// The end of a load: these put the records in order, add the request to the state, and commit that.
  void settle();
  /// With a number, it takes the place of that request.
  const Request& enter(std::int64_t number = 0);
  void commit(std::string_view process, const Request& entered);

  Step& step;
  const Object& source;
  const Process& statement;
  ObjectState& state;
  Request request;
  ReadSummary summary;
  /// A load that finds nothing new makes no request.
  bool has_news = false;

 private:
  Selection selection_;
  std::string warning_;
};

/// A copy of the record with initial values in the fields that `is_left_out`.
const char* record_without(const Schema& schema, const char* record,
                           const std::function<bool(const Field&)>& is_left_out, Arena& arena);

}  // namespace bwchain
