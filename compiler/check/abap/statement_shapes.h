#pragma once

#include "compiler/syntax/abap/tree.h"

/// What statements of several spellings have in common.
namespace bwchain::abap {

/// `target = source`, with MOVE or COMPUTE too. Both are null for any other statement.
struct Assignment {
  const Term* target = nullptr;
  const Term* source = nullptr;
};
Assignment assignment_in(const Statement& statement);

/// The table that a SELECT, APPEND, INSERT or COLLECT puts lines into, or null.
const Term* filled_table(const Statement& statement);

/// Without `me->`.
std::string own_name(const Term& name);

}  // namespace bwchain::abap
