#pragma once

#include "compiler/codegen/emitter.h"

/// Conversions, arithmetic and comparisons. The common case is inline; the rest, and every message, is native.
namespace bwchain::codegen {

Value convert(Emitter& code, const Value& value, Type to);
Value convert_key(Emitter& code, const Value& value, Type to);

/// `op` is from `add` to `remainder`.
Value calculate(Emitter& code, ir::Op op, const Value& left, const Value& right, Type result);

/// Whether a quotient of these types can be rounded to `to` in one step, with the result that two steps would give.
bool can_divide_into(Type dividend, Type divisor, Type to);
Value divide_into(Emitter& code, const Value& dividend, const Value& divisor, Type to);

Word is_equal(Emitter& code, const Value& left, const Value& right);
Word is_less(Emitter& code, const Value& left, const Value& right);

}  // namespace bwchain::codegen
