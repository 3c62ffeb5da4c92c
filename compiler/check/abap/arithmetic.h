#pragma once

#include "compiler/check/abap/lowering.h"

/// ABAP works out a whole expression in one type, which its operands and its target decide.
namespace bwchain::abap {

/// Also the functions whose result has the type of their argument.
bool is_calculation(const Term& term);

Value calculated(Lowering& lowering, const Term& term, std::optional<Scalar> target);

/// The two sides of a comparison, of which one is a calculation, share its type.
std::pair<Value, Value> calculated_together(Lowering& lowering, const Term& left, const Term& right);

/// `target = target SIGN operand`
Value calculated(Lowering& lowering, std::string_view sign, Value target, Value operand);

}  // namespace bwchain::abap
