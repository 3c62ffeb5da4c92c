#pragma once

#include "compiler/check/abap/lowering.h"

namespace bwchain::abap {

/// VALUE, CORRESPONDING, CONV, COND or SWITCH. `wanted` is what a `#` stands for.
Data constructed(Lowering& lowering, const Term& term, const DataType* wanted);

}  // namespace bwchain::abap
