#pragma once

#include <string>

#include "compiler/source/source_file.h"

namespace bwchain {

/// The text with blanks in place of the top-level declarations and statements that do not parse, so that the checker
/// can tell what the others mean. Lines and offsets stay as they are.
std::string without_syntax_errors(const SourceFile& file);

}  // namespace bwchain
