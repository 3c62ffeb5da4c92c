#pragma once

#include "runtime/process/row_comparison.h"

namespace bwchain {

/// "1 missing, 2 differing", and a table of the first rows of each kind. `lines` are those of the expected rows in a
/// script, or empty.
std::string describe(const RowComparison& rows, std::span<const std::uint32_t> lines);

}  // namespace bwchain
