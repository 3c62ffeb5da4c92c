#pragma once

#include "runtime/process/step.h"

namespace bwchain {

/// Runs statements in order, up to the first that fails. `today()` and `now()` are fixed when it starts.
void run_processes(Run& run, std::span<const Process> statements);

/// The condition of an `if` or a `when`.
bool holds(Run& run, const Process& decision);

/// The one value of a kernel, as it prints.
std::string text_of(Run& run, const ir::Function& kernel);

}  // namespace bwchain
