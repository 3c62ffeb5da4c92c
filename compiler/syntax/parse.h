#pragma once

#include <optional>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/ast.h"

namespace bwchain {

/// Nothing if the file has syntax errors; each faulty line gets one diagnostic. The tree points into `file`.
std::optional<ast::Script> parse(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace bwchain
