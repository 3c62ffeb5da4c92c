#pragma once

#include <optional>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/mismatch.h"

namespace bwchain::syntax {

/// Adds one top-level declaration or statement to `script`, unless the grammar refuses it. `entry` has been through
/// `apply_layout` and ends in END_OF_FILE.
std::optional<Mismatch> parse_entry(Tokens entry, ast::Script& script, SyntaxErrors& errors);

}  // namespace bwchain::syntax
