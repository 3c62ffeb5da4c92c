#pragma once

#include "compiler/check/abap/files.h"
#include "compiler/check/table_statements.h"

/// The routines of a transformation.
namespace bwchain::abap {

/// The value for `field`, in a rule whose scope can skip the record.
Node field_routine(Scope& scope, Globals& globals, const Transformation& transformation, const ast::Expression& call,
                   const Node& source_row, const Field& field);

/// Gives the kernel of `scope` its body, and the stage its traits.
void package_routine(Scope& scope, Globals& globals, PackageRoutine& routine, const ast::Expression& call);

bool keeps_tables(const ir::Function& kernel);

}  // namespace bwchain::abap
