#pragma once

#include "compiler/check/lookups.h"

namespace bwchain::check {

/// Where code repeats, a select that depends on nothing around it becomes a table that a process fills once.
Relation check_query(Scope& scope, const ast::Query& query);

/// The same rows in a local table.
Relation as_local(Scope& scope, Relation relation);

/// `(select ...)` as a value: initial if it has no row, and a fault if it has several.
Node check_single_value(Scope& scope, const ast::Query& query);

/// A kernel that fills its result table. `outside` has the script variables.
const ir::Function& query_kernel(const Scope& outside, const ast::Query& query);

/// `select * from table`
ast::Query all_of(const ast::Expression& table);

/// The select that `for row in ROWS` stands for.
ast::Query rows_to_walk(Script& script, const ast::Expression& rows);

}  // namespace bwchain::check
