#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

Node check_value(Scope& scope, const ast::Expression& expression);
Node check_value(Scope& scope, const ast::Expression& expression, Type wanted);
inline Node check_condition(Scope& scope, const ast::Expression& expression) {
  return check_value(scope, expression, bool_type);
}

/// Also takes a row, which has a schema and no type.
Node check_value_or_row(Scope& scope, const ast::Expression& expression);

/// The values as text, one after the other.
Node concatenation(Scope& scope, std::vector<Node> parts, Span span);

/// `owner` is how a message names what has the fields.
const Field& field_named(Script& script, const Schema& schema, std::string_view owner, std::string_view name,
                         Span span);

/// The value of a parameter or constant.
Node check_declared_value(Scope& scope, Declared& declared, Span use);

/// The value of a function that has no parameters and is one expression.
Node result_of(const ir::Function& function, Span use);

}  // namespace bwchain::check
