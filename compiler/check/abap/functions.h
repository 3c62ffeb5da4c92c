#pragma once

#include "compiler/check/abap/lowering.h"

/// ABAP's built-in functions, but for those of arithmetic.h.
namespace bwchain::abap {

Value function_value(Lowering& lowering, const Term& call);

/// Nothing unless it is a predicate, such as `line_exists`.
std::optional<Node> predicate(Lowering& lowering, const Term& call);

/// The lines of a table of texts, one after the other.
Node concatenated_lines(Lowering& lowering, const Lines& lines, const Node& separator, bool keeps_blanks);

[[noreturn]] void refuse_method(Lowering& lowering, Span span, std::string_view name);

}  // namespace bwchain::abap
