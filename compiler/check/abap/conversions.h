#pragma once

#include "compiler/check/abap/lowering.h"

/// ABAP's rules for converting and comparing elementary values.
namespace bwchain::abap {

/// As an assignment to a field of that type does.
Value moved(Lowering& lowering, Value value, Scalar to);

/// A value of the leaf's scalar, as the leaf holds it. One that it cannot hold is a fault.
Node held_in(Lowering& lowering, Value value, Type held);

/// Its characters as a string, which for a c are without the trailing blanks. A number is converted to a string.
Node text_of(Lowering& lowering, Value value);
/// The same, with them.
Node full_text_of(Lowering& lowering, Value value);

/// As an int, a dec or a float.
Node number_of(Lowering& lowering, Value value, bool as_float = false);
Node integer_of(Lowering& lowering, Value value);

Value string_value(Node text);
Value integer_value(Node number);
Value initial_value(Lowering& lowering, const Leaf& leaf);

/// `sign` is one of = <> < <= > >=.
Node compared(Lowering& lowering, std::string_view sign, Value left, Value right);

/// Makes a number outside the range of an i raise the exception.
Node within_integer(Lowering& lowering, Node number, std::string_view exception);

}  // namespace bwchain::abap
