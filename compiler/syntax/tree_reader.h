#pragma once

#include <cstddef>
#include <vector>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/syntax_errors.h"
#include "compiler/syntax/token.h"

namespace antlr4 {
class ParserRuleContext;
class Token;
}  // namespace antlr4

namespace bwchain::syntax {

/// A node of ANTLR's parse tree. The functions below say which rules of the grammar they take.
using Rule = antlr4::ParserRuleContext;

/// What turning one entry's parse tree into the AST needs.
struct TreeReader {
  Tokens tokens;
  SyntaxErrors& errors;
  std::size_t depth = 0;

  const Token& token(const antlr4::Token* parsed) const;
  Span span(const Rule* rule) const;

  /// Up to the first `{`.
  Span header_span(const Rule* rule) const;

  ast::Name name(const Rule* rule) const;
};

/// Counts levels of the AST for as long as it lives. A chain that the grammar reads in a loop, such as `a + b + c`,
/// is as deep as it is long, and is counted before it is built.
class Descent {
 public:
  struct TooDeep {
    Span span;
  };

  Descent(TreeReader& reader, const Rule* rule, std::size_t levels) : reader_(reader), levels_(levels) {
    if (reader.depth + levels > deepest_tree) throw TooDeep{reader.header_span(rule)};
    reader.depth += levels;
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { reader_.depth -= levels_; }

 private:
  TreeReader& reader_;
  std::size_t levels_;
};

/// Any rule that becomes one expression: also a path, query, column, source, argument, option, setting or modifier.
ast::Expression read_expression(TreeReader& reader, Rule* rule);

template <typename Context>
std::vector<ast::Expression> read_expressions(TreeReader& reader, const std::vector<Context*>& rules) {
  std::vector<ast::Expression> expressions;
  expressions.reserve(rules.size());
  for (Context* rule : rules) expressions.push_back(read_expression(reader, rule));
  return expressions;
}

/// Nothing for an optional part that is absent.
inline std::optional<ast::Expression> read_optional(TreeReader& reader, Rule* rule) {
  return rule ? std::optional(read_expression(reader, rule)) : std::nullopt;
}

/// `rule` holds the `arguments`.
ast::Expression read_call(TreeReader& reader, ast::Name function, Rule* rule);

ast::Expression read_query(TreeReader& reader, Rule* query);
std::vector<ast::SortKey> read_sort_keys(TreeReader& reader, Rule* sort_keys);

/// A `type`, `tableType` or `scalarType`.
ast::Type read_type(TreeReader& reader, Rule* rule);

ast::Statement read_statement(TreeReader& reader, Rule* statement);
ast::Block read_block(TreeReader& reader, Rule* block);
ast::Declaration read_declaration(TreeReader& reader, Rule* declaration);

}  // namespace bwchain::syntax
