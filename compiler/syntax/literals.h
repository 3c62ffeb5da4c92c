#pragma once

#include <span>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/syntax_errors.h"

namespace bwchain::syntax {

/// A name as written, with or without backticks.
ast::Name read_name(Span span);

ast::Expression name_expression(ast::Name name);
ast::Expression member_expression(ast::Expression owner, ast::Name name);

enum class Placeholders { resolved, as_written };

/// A text or an interpolation. `span` includes the quotes, of either kind.
ast::Expression read_text(Span span, Placeholders placeholders, SyntaxErrors& errors);

/// Each row reaches from its first `|` to its last; there is at least one.
ast::TableLiteral read_table(std::span<const Span> rows, SyntaxErrors& errors);

}  // namespace bwchain::syntax
