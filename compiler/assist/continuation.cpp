#include "compiler/assist/continuation.h"

#include <algorithm>

#include "compiler/assist/outline.h"
#include "compiler/syntax/layout.h"

namespace bwchain {

using syntax::Token;

bool goes_on_with(std::string_view text, std::string_view line) {
  if (line.empty()) return false;
  const SourceFile file("", "", fmt::format("{}\n{}", text, line));
  Diagnostics ignored;
  syntax::SyntaxErrors errors(ignored);
  const std::optional<std::vector<Token>> kept = syntax::apply_layout(syntax::tokenize(file), errors);
  return kept && std::ranges::none_of(*kept, [&](const Token& token) {
           return token.is(TokenKind::NEWLINE) && token.span.end > text.size();
         });
}

bool starts_declaration(std::string_view text) {
  const SourceFile file("", "", std::string(text.substr(0, text.find('\n'))));
  const assist::Outline outline(file);
  return !outline.entries().empty() && outline.entries().front().is_declaration();
}

}  // namespace bwchain
