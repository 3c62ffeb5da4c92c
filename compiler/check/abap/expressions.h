#pragma once

#include "compiler/check/abap/lowering.h"

namespace bwchain::abap {

/// Any operand or expression. `wanted` is the type of where it goes, which a `#` stands for and which takes part in
/// the calculation type.
Data data_of(Lowering& lowering, const Term& term, const DataType* wanted = nullptr);
Value value_of(Lowering& lowering, const Term& term, std::optional<Scalar> wanted = std::nullopt);

/// 'text'
Value text_literal(Lowering& lowering, std::string_view text);

}  // namespace bwchain::abap
