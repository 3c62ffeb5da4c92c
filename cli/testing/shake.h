#pragma once

#include "cli/testing/test_run.h"

namespace bwchain::cli {

/// Runs the test and, if it passes, again with other package sizes and thread counts. It fails at the first of those
/// runs that fails or leaves other rows in a store.
TestResult run_shaken(const TestCase& test, const Command& command);

}  // namespace bwchain::cli
