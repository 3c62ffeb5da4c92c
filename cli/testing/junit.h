#pragma once

#include "cli/testing/test_run.h"

namespace bwchain::cli {

/// A suite for each script. `results` are those of the chosen tests. A script with mistakes is a test with an error.
void write_junit(const std::filesystem::path& path, const Suite& suite, std::span<const TestResult> results);

}  // namespace bwchain::cli
