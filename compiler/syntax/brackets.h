#pragma once

#include <vector>

#include "compiler/syntax/syntax_errors.h"
#include "compiler/syntax/token.h"

namespace bwchain::syntax {

/// For each token, whether it is a `(` or `[` that nothing closes before its block ends.
std::vector<bool> find_unclosed_brackets(Tokens tokens);

/// Whether braces pair up. If not, it reports the likeliest culprit: no later message could be trusted.
bool check_braces(Tokens tokens, SyntaxErrors& errors);

void report_unclosed_quote(const Token& token, SyntaxErrors& errors);

}  // namespace bwchain::syntax
