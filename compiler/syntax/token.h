#pragma once

#include <TokenKind.h>

#include <span>
#include <string_view>
#include <vector>

#include "compiler/source/source_file.h"

namespace bwchain::syntax {

struct Token {
  TokenKind kind = TokenKind::END_OF_FILE;
  Span span;

  template <typename... Kinds>
  bool is(Kinds... kinds) const {
    return ((kind == kinds) || ...);
  }

  bool is_reserved() const { return kind >= TokenKind::AND && kind <= TokenKind::RETURN; }
  bool is_soft_keyword() const { return kind >= TokenKind::ABAP && kind <= TokenKind::WHERE; }
  bool is_name() const { return is_soft_keyword() || is(TokenKind::NAME, TokenKind::QUOTED_NAME); }
  bool is_operator_sign() const { return kind >= TokenKind::ASSIGN && kind <= TokenKind::SLASH; }
  bool is_assignment() const { return is(TokenKind::ASSIGN, TokenKind::PLUS_ASSIGN, TokenKind::MINUS_ASSIGN); }
  bool is_separator() const { return is(TokenKind::NEWLINE, TokenKind::SEMICOLON); }
  bool ends_statement() const { return is_separator() || is(TokenKind::CLOSE_BRACE, TokenKind::END_OF_FILE); }

  /// How many blocks it opens: 1, 0 or -1.
  int brace_balance() const { return is(TokenKind::OPEN_BRACE) ? 1 : is(TokenKind::CLOSE_BRACE) ? -1 : 0; }

  bool starts_value() const {
    using enum TokenKind;
    return is_name() || is(NUMBER, TEXT, RAW_TEXT, TRUE, FALSE, NOT, IF, MINUS, OPEN_PAREN, OPEN_BRACKET);
  }
};

using Tokens = std::span<const Token>;

/// Every token of a file of valid UTF-8, then one END_OF_FILE. What is wrong becomes a STRAY or an UNCLOSED_QUOTE.
std::vector<Token> tokenize(const SourceFile& file);

/// How a keyword or a sign is written; empty for other kinds.
std::string_view spelling(TokenKind kind);

}  // namespace bwchain::syntax
