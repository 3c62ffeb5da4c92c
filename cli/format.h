#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// `bwchain fmt`
ExitStatus format_scripts(const Command& command, Console& console);

}  // namespace bwchain::cli
