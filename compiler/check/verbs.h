#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// A statement of the shape `verb target [where ...] [, option: value] [{ ... }]`.
Process check_verb(Scope& scope, const ast::Statement& command);

}  // namespace bwchain::check
