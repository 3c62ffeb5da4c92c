#pragma once

#include "compiler/check/abap/lowering.h"

namespace bwchain::abap {

/// `|text { value OPTION = word }|`. The length of `wanted` counts for `ALPHA = IN`.
Value template_value(Lowering& lowering, const Term& term, std::optional<Scalar> wanted);

/// As a template or `&&` shows it.
Node embedded_text(Lowering& lowering, Value value);

}  // namespace bwchain::abap
