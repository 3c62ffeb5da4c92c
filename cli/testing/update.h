#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// Runs the command's tests past the expected tables that they do not meet, and writes the actual rows into those.
/// It leaves a table alone, and says why, if that would not mend a test or would break another.
void update_tables(const Command& command, Console& console);

}  // namespace bwchain::cli
