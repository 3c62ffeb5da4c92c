#pragma once

#include "runtime/process/step.h"

namespace bwchain {

/// Runs statements in order, up to the first that fails. `today()` and `now()` are fixed when it starts.
void run_processes(Run& run, std::span<const Process> statements);

}  // namespace bwchain
