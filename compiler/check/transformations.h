#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Adds the transformation to the program, as one kernel for each of its routines and one for its rules.
void check_transformation(Script& script, const ast::Declaration& syntax);

/// Whether its records may have the mode `D`.
bool may_send_deletions(const Object& source);

}  // namespace bwchain::check
