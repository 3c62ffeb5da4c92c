#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// Checks the statements of a script, chain or test. Those with a mistake are reported and left out.
std::vector<Process> check_processes(const Scope& outside, const ast::Block& block);

/// An `if` with no body.
Process check_decision(const Scope& scope, const ast::Expression& condition);

}  // namespace bwchain::check
