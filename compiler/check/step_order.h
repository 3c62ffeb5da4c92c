#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Refuses a loop among the steps, and warns of a step that may read a store before or after another fills it.
void check_step_order(Script& script, const Chain& chain);

}  // namespace bwchain::check
