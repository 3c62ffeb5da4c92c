#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Gives a store the kernel that refuses rows with bad characteristic values, broken references or bad intervals.
void add_write_check(Script& script, Object& store);

}  // namespace bwchain::check
