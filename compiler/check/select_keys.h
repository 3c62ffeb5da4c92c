#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// The columns that tell the rows of a select apart, where its text shows that: those that it groups by, or the key of
/// the one table from whose row the joins lead to at most one row of each other. Else empty.
std::vector<std::uint32_t> key_columns(Script& script, const ast::Query& query);

}  // namespace bwchain::check
