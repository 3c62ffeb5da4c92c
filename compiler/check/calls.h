#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

Node check_call(Scope& scope, const ast::Expression& call);

/// Checks a function's signature and body, unless that has been done or is under way.
void check_function(Script& script, Declared& declared);

/// Refuses a call that has not from `least` to `most` arguments, or that names one.
void expect_arguments(Script& script, const ast::Expression& call, std::size_t least, std::size_t most);

}  // namespace bwchain::check
