#pragma once

#include <optional>
#include <string>

#include "compiler/source/diagnostics.h"

namespace bwchain {

/// The script with the same tokens, comments and line breaks, evenly indented, spaced and aligned. Nothing if it has
/// syntax errors, which go to `diagnostics`.
std::optional<std::string> format_script(const SourceFile& file, Diagnostics& diagnostics);

}  // namespace bwchain
