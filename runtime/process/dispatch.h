#pragma once

#include "runtime/process/outbox.h"

namespace bwchain {

/// Sends the green requests of an open hub that are not known to have arrived, each exactly once. For any other
/// target it does nothing.
class Dispatch {
 public:
  explicit Dispatch(const Object& target) : hub_(target) {}

  /// Puts the state with their receipts into the step, which must then commit before `publish`.
  void stage(Step& step, ObjectState& state);
  void publish();

  /// Notes that they have arrived, so that no later run asks the destination. The first step must have ended.
  void confirm(Run& run) const;

 private:
  const Object& hub_;
  std::unique_ptr<Outbox> outbox_;
  std::vector<std::string> receipts_;
};

}  // namespace bwchain
