#pragma once

#include "runtime/io/text_body.h"
#include "runtime/process/step.h"

namespace bwchain {

/// Records that a client has sent to a DataSource.
struct Push {
  TextBody body;
  std::string key;  ///< Its idempotency key, or empty.
};

struct PushReceipt {
  std::int64_t request = 0;  ///< Zero if there was nothing to load.
  std::int64_t rows = 0;
  std::string warning;
  bool is_repeat = false;
};

/// The sender is at fault, and would be again.
struct PushRefused : std::runtime_error {
  enum class Cause { bad_data, too_long, key_in_use };

  PushRefused(Cause cause, const std::string& message) : std::runtime_error(message), cause(cause) {}

  Cause cause;
};

bool takes_pushes(const Object& object);

/// One request, which is durable once this returns. A key that the DataSource has seen in the last 7 days loads nothing
/// and gives the receipt of then. A failure leaves no red request.
PushReceipt load_push(Run& run, const Object& datasource, Push push);

}  // namespace bwchain
