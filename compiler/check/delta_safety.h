#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Reports the flows in which delta would not equal full, each with a history that goes wrong and the cure.
void check_delta_safety(Script& script, const std::vector<Dtp*>& dtps);

}  // namespace bwchain::check
