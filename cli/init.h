#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// Writes the files of examples/starter into the command's folder: all of them, or none if one is there already.
ExitStatus write_starter(const Command& command, Console& console);

}  // namespace bwchain::cli
