#pragma once

#include "runtime/process/step.h"

namespace bwchain {

/// The destination of an open hub, which takes requests in two phases: before the warehouse commits, all that can
/// fail is done where no one sees it, and afterwards it is made visible in one step.
class Outbox {
 public:
  virtual ~Outbox() = default;

  /// Whether each request stays at the destination, and is not replaced by the next.
  virtual bool keeps_each_request() const = 0;

  /// Notes the receipt and the destination in the request.
  virtual void stage(Request& request, const ReadableTable& rows) = 0;
  /// For a request that has committed, but whose process may have died before it was published.
  virtual void stage_again(const Request& request, const ReadableTable& rows) = 0;

  virtual void publish() = 0;
};

/// `last_delta` is the newest that has arrived, or null.
std::unique_ptr<Outbox> open_outbox(Step& step, const Object& hub, const Request* last_delta);

bool takes_deltas(const Object& hub);

}  // namespace bwchain
