#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// Lowers a call of a built-in that has no native body.
Node check_intrinsic(Scope& scope, const ast::Expression& call);

}  // namespace bwchain::check
