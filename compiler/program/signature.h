#pragma once

#include "compiler/program/builtins.h"

namespace bwchain {

/// "left(text: string, count: int) -> string"
std::string signature_of(const Builtin& builtin);

/// "`int(2.5)` gives `3`", or the example alone if it has no answer.
std::string example_text(std::string_view example, std::string_view answer);

}  // namespace bwchain
