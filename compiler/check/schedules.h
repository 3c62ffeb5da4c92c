#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

std::vector<Trigger> check_schedule(const Scope& scope, const ast::Expression& schedule);

/// Reports chains that would start each other for ever. All chains have been checked.
void check_schedule_loops(Script& script);

}  // namespace bwchain::check
