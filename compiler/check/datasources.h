#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

void check_datasource(Script& script, Object& object, const ast::Declaration& syntax);

/// Gives a source a generic delta.
void check_delta_field(const Scope& scope, Object& source, const ast::Expression& name, const ast::Expression* safety);

}  // namespace bwchain::check
