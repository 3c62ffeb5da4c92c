#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

void check_open_hub(Script& script, Object& hub, const ast::Declaration& syntax);

/// Once it is known what its DTPs send.
void check_flows_into_hub(Script& script, const Object& hub);

}  // namespace bwchain::check
