#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// Checks the statements of a script, chain or test. Those with a mistake are reported and left out.
std::vector<Process> check_processes(const Scope& outside, const ast::Block& block);

/// Checks a chain, unless that has been done, and refuses one that runs itself.
const Chain& check_chain(Script& script, Declared& declared);

}  // namespace bwchain::check
