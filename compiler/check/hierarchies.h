#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// `under(value, hierarchy, node)` and `ancestor(value, hierarchy, level)`. They rely on stored hierarchies having no
/// loops.
Node check_under(Scope& scope, const ast::Expression& call);
Node check_ancestor(Scope& scope, const ast::Expression& call);

}  // namespace bwchain::check
