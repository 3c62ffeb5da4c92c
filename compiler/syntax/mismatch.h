#pragma once

#include <cstddef>
#include <set>

#include "compiler/syntax/syntax_errors.h"
#include "compiler/syntax/token.h"

namespace bwchain::syntax {

/// The first token of an entry that the grammar has no place for.
struct Mismatch {
  std::size_t index = 0;
  std::set<TokenKind> expected;
};

/// Some neighbouring tokens of an entry, by their indices.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Says in a user's words what is wrong, and returns the tokens to leave out so that this mistake is not met again.
TokenRange report_mismatch(Tokens entry, const Mismatch& mismatch, SyntaxErrors& errors);

}  // namespace bwchain::syntax
