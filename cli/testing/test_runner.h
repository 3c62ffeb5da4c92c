#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// Whether it passes.
bool run_and_show(Session& session, const Test& test, const Command& command, Console& console);

/// Runs the tests of every script in the command's paths. Finding none is a failure.
ExitStatus run_tests(const Command& command, Console& console);

}  // namespace bwchain::cli
