#pragma once

#include "compiler/program/builtins.h"

namespace bwchain::operations {

/// The function of that name in stdlib/primitives/abap_*.h, or null.
const Builtin* of_abap(std::string_view name);

}  // namespace bwchain::operations
