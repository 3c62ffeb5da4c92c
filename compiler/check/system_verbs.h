#pragma once

#include "compiler/check/scope.h"
#include "compiler/program/vocabulary.h"

namespace bwchain::check {

Process check_system_verb(Scope& scope, const ast::Statement& command, const VerbEntry& entry);

}  // namespace bwchain::check
