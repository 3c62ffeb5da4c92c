#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// Runs the tests of every script in the command's paths. Finding none is a failure.
ExitStatus run_tests(const Command& command, Console& console);

}  // namespace bwchain::cli
