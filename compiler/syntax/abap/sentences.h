#pragma once

#include "compiler/syntax/abap/tree.h"
#include "compiler/syntax/syntax_errors.h"

namespace bwchain::abap {

constexpr Mistake bad_syntax{"abap-syntax", "{}"};

struct Token {
  std::size_t kind = 0;
  Span span;
};

/// The tokens of one statement, with the start of its chain before them.
struct Sentence {
  std::vector<Token> tokens;
  bool is_global = false;  ///< It stands between BW's markers for global declarations.

  /// In lower case; empty past its end.
  std::string word(std::size_t index) const;
  Span span() const;
};

std::vector<Sentence> read_sentences(const SourceFile& file, syntax::SyntaxErrors& errors);

/// Without its body. Nothing if it has a mistake.
std::optional<Statement> read_statement(const Sentence& sentence, syntax::SyntaxErrors& errors);

/// Says which construct the grammar has no place for at that token, and what to write instead.
void report_outside_subset(const Sentence& sentence, std::size_t token, syntax::SyntaxErrors& errors);

}  // namespace bwchain::abap
