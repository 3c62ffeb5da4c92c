#pragma once

#include "stdlib/primitives/outcome.h"

/// For those who must tell these from faults in the data.
namespace bwchain {

/// The system has refused to read or write.
struct SystemRefusal : ProcessError {
  using ProcessError::ProcessError;
};

struct UnpacksTooLarge : ProcessError {
  using ProcessError::ProcessError;
};

}  // namespace bwchain
