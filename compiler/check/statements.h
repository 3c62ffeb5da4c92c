#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// Checks every statement, in a scope of its own, and refuses if any has a mistake.
Node check_block(const Scope& outside, const ast::Block& block);

/// The value that the body of a function or field routine returns.
Node check_returning_body(const Scope& outside, const ast::Block& body, Type type, Span span, std::string_view what);

/// Runs `body` for a loop, with `break` and `continue` in reach; `loop` puts the checked body in the loop.
Node check_loop(Scope& scope, const ast::Statement& syntax, const std::function<Node(Node)>& loop);

/// What a statement may have besides its verb.
struct Shape {
  std::size_t values = 1;
  enum class Part { never, maybe, always };
  Part where = Part::never;
  Part body = Part::never;
  Part table = Part::never;
  bool options = false;
};

/// Refuses a statement of another shape, showing `form`.
void expect_shape(Script& script, const ast::Statement& statement, Shape shape, std::string_view form);

}  // namespace bwchain::check
