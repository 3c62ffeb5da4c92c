#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

std::vector<Trigger> check_schedule(const Scope& scope, const Chain& chain, const ast::Expression& schedule);

}  // namespace bwchain::check
