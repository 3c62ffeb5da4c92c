#pragma once

#include "compiler/check/abap/lowering.h"

/// A field symbol is a number that tells which of its possible targets it has, and the number of a line.
namespace bwchain::abap {

/// Makes it a fault if the field symbol is not assigned.
Data pointed_to(Lowering& lowering, const std::string& name, Span span);

/// `symbol` may declare it.
void assign_field_symbol(Lowering& lowering, const Term& symbol, const Data& target);
void unassign(Lowering& lowering, const Term& symbol);
Node is_assigned(Lowering& lowering, const Term& symbol);

}  // namespace bwchain::abap
