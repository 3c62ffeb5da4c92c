#pragma once

#include "compiler/program/ir.h"

namespace bwchain::explaining {

/// Its variables and its body. An operation reads `name<type>(operands)`, or has its operands indented below it.
std::string ir_text(const ir::Function& function);

/// As a script would spell it.
std::string literal(Datum value, Type type);

}  // namespace bwchain::explaining
