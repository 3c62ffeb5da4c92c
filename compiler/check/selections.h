#pragma once

#include "compiler/check/scope.h"

/// Conditions on the records of one table: filters, and the `where` of a process.
namespace bwchain::check {

/// A kernel that walks a package, and the scope in which that package's fields need no qualifier.
struct RowKernel {
  RowKernel(const Scope& outside, std::string name, const Schema& schema, Span span);

  /// Makes the kernel run `body` on each row, which a fault makes faulty.
  const ir::Function& finish(Node body);
  /// Makes the kernel drop the rows that fail the condition.
  const ir::Function& keeping(Node condition);

  Scope scope;
  Node row;
};

/// A condition spelt out in one way whatever its layout, with the values of all that does not depend on the record.
/// Two loads have the same selection if they give the same text, and the text can be checked again later.
struct Spelling {
  const ir::Function* kernel = nullptr;
  std::string fixed_text;  ///< With only the values that are known at check time.
};

/// As a script would write them.
std::string spelt_name(const std::string& name);
Node spelt_value(Scope& scope, Node value);

Spelling spell_out(const Scope& outside, const ast::Expression& condition, const Schema& schema);

}  // namespace bwchain::check
