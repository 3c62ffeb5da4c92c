#pragma once

#include <optional>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/abap/tree.h"

namespace bwchain::abap {

/// Nothing if a statement is wrong or outside the subset; each gets one diagnostic. The tree points into `file`.
std::optional<File> parse(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace bwchain::abap
