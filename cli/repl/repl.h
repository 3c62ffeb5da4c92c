#pragma once

#include "cli/console.h"

namespace bwchain::cli {

ExitStatus run_repl(const Command& command, Console& console);

}  // namespace bwchain::cli
