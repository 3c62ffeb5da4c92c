#pragma once

#include "cli/console.h"

namespace bwchain::cli {

ExitStatus print_inferred(const Command& command, Console& console);

}  // namespace bwchain::cli
