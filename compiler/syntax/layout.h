#pragma once

#include <optional>
#include <vector>

#include "compiler/syntax/syntax_errors.h"
#include "compiler/syntax/token.h"

namespace bwchain::syntax {

/// The tokens as the grammar wants them: only the line ends that end a statement are left, and each comma between the
/// arms of a match is a semicolon. Nothing if they nest too deeply to be parsed. The braces of `tokens` pair up.
std::optional<std::vector<Token>> apply_layout(Tokens tokens, SyntaxErrors& errors);

}  // namespace bwchain::syntax
