#pragma once

#include "compiler/check/script.h"

namespace bwchain::abap {

/// Gives the DTP the filter that a routine leaves in `l_t_range`. The routine runs once in a process.
void check_filter(check::Script& script, Dtp& dtp, const ast::Expression& call);

}  // namespace bwchain::abap
