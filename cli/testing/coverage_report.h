#pragma once

#include "compiler/program/coverage.h"

namespace bwchain::cli {

/// A table with a row for each transformation, filter and function, and a line for each outermost place that has not
/// been reached.
std::string coverage_report(const Coverage& coverage);

}  // namespace bwchain::cli
