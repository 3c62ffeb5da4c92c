#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/syntax/token.h"

namespace bwchain::assist {

using syntax::Token;
using syntax::Tokens;

/// A declaration, field, setting or statement. An `else` and each side of a `=>` is an entry of its own.
struct Entry {
  Tokens head;  ///< Up to its block; never empty.
  Span span;    ///< With its block.
  std::vector<Entry> body;

  /// END_OF_FILE beyond the head.
  const Token& operator[](std::size_t index) const;

  /// Whether it starts as a declaration does, or as a part of a system.
  bool is_declaration() const;
  bool is_setting() const { return (*this)[1].is(TokenKind::ASSIGN); }

  /// In a field, the name after any `key`.
  std::size_t field_name_index() const;

  /// The comments above and behind its head.
  std::string comment() const;
};

/// The entries of a file as its line ends and braces give them. Unlike the parser, it makes do with any text.
class Outline {
 public:
  explicit Outline(const SourceFile& file);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  const SourceFile& file() const { return file_; }
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  const SourceFile& file_;
  std::vector<Token> tokens_;
  std::vector<Entry> entries_;
};

/// In lower case, without backticks.
std::string name_of(const Token& token);

/// `tokens` is not empty.
Span span_of(Tokens tokens);

/// The names and dots at the front of `tokens`, and how those are spelt: "orders.changelog".
Tokens leading_path(Tokens tokens);
std::string path_name(Tokens tokens);

/// What follows the first token of this kind; nothing if there is none.
Tokens behind(Tokens tokens, TokenKind kind);

/// The index of the innermost bracket that is open before `index`.
std::optional<std::size_t> open_bracket(Tokens tokens, std::size_t index);

}  // namespace bwchain::assist
