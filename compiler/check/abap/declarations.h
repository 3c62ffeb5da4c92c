#pragma once

#include "compiler/check/abap/lowering.h"

namespace bwchain::abap {

bool is_declaration(const Statement& statement);

/// Takes the first statement off the list, or all from a BEGIN OF to its END OF.
void declare(Lowering& lowering, std::span<const Statement>& statements);

/// Of the name after TYPE.
const DataType* type_named(Lowering& lowering, const Term& name);

/// For data that takes its type from other data: with leaves of its own, if it is elementary.
const DataType* type_like(Lowering& lowering, const DataType* type, std::span<const Leaf> leaves, Span place);

Data declare_data(Lowering& lowering, const Term& name, const DataType* type, bool has_header_line = false);
void declare_field_symbol(Lowering& lowering, const Term& name, const DataType* type);

}  // namespace bwchain::abap
