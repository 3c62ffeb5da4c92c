#include "compiler/syntax/token.h"

#include <BwChainLexer.h>

#include <algorithm>

#include "compiler/source/characters.h"
#include "compiler/syntax/byte_stream.h"

namespace bwchain::syntax {
namespace {

/// The lexer takes anything beyond ASCII for a letter; a name with a character that is none becomes that character.
Token checked_name(Token name) {
  for (std::uint32_t at = name.span.begin; at < name.span.end;) {
    const Character character = first_character(name.span.file->text().substr(at));
    const std::uint32_t next = at + character.size;
    if (!character.fits_in_name()) return {TokenKind::STRAY, {name.span.file, at, next}};
    at = next;
  }
  return name;
}

}  // namespace

std::vector<Token> tokenize(const SourceFile& file) {
  ByteStream bytes(file.text());
  bytes.seek(file.start());
  BwChainLexer lexer(&bytes);

  std::vector<Token> tokens;
  for (auto next = lexer.nextToken(); next->getType() != antlr4::Token::EOF; next = lexer.nextToken()) {
    const Token token{static_cast<TokenKind>(next->getType()),
                      {&file, static_cast<std::uint32_t>(next->getStartIndex()),
                       static_cast<std::uint32_t>(next->getStopIndex() + 1)}};
    tokens.push_back(token.is(TokenKind::NAME) ? checked_name(token) : token);
  }

  // A message about the end of the file is most useful next to the last thing in it.
  const auto end = static_cast<std::uint32_t>(file.text().find_last_not_of(" \t\r\n") + 1);
  tokens.push_back({TokenKind::END_OF_FILE, {&file, end, end}});
  return tokens;
}

std::string_view spelling(TokenKind kind) {
  ByteStream nothing("");
  const std::string_view quoted = BwChainLexer(&nothing).getVocabulary().getLiteralName(static_cast<size_t>(kind));
  return quoted.empty() ? quoted : quoted.substr(1, quoted.size() - 2);
}

}  // namespace bwchain::syntax
