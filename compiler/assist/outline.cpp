#include "compiler/assist/outline.h"

#include <algorithm>
#include <utility>

#include "compiler/program/keywords.h"
#include "compiler/syntax/brackets.h"
#include "compiler/syntax/comments.h"
#include "compiler/syntax/layout.h"
#include "compiler/syntax/literals.h"

namespace bwchain::assist {
namespace {

using enum TokenKind;

bool starts_declaration(const Token& first, const Token& second) {
  if (!first.is_soft_keyword() || !(second.is_name() || second.is(TEXT, RAW_TEXT))) return false;
  const std::string word = name_of(first);
  return std::ranges::any_of(keywords(), [&](const Keyword& keyword) {
    return (keyword.use == Keyword::Use::declaration || keyword.use == Keyword::Use::system) && keyword.name == word;
  });
}

/// Pairs the braces up, and ends whatever is open where a declaration starts at the left margin.
std::vector<Token> mended(Tokens tokens) {
  std::vector<Token> result;
  result.reserve(tokens.size());
  int depth = 0;
  Span last;
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    const bool is_at_margin =
        index > 0 && tokens[index - 1].is(NEWLINE) && tokens[index - 1].span.end == token.span.begin;
    if (token.is(END_OF_FILE) ||
        (is_at_margin && !token.is(TABLE, EXTRACTOR) && starts_declaration(token, tokens[index + 1]))) {
      const Span end{token.span.file, last.end, last.end};
      result.insert(result.end(), std::exchange(depth, 0), {CLOSE_BRACE, end});
      result.push_back({SEMICOLON, end});
    }
    if (depth + token.brace_balance() < 0) continue;
    depth += token.brace_balance();
    result.push_back(token);
    if (!token.is(NEWLINE)) last = token.span;
  }
  return result;
}

class EntryReader {
 public:
  explicit EntryReader(Tokens tokens) : tokens_(tokens), unclosed_(syntax::find_unclosed_brackets(tokens)) {}

  /// Stops at the `}` or the end of the file.
  std::vector<Entry> block() {
    std::vector<Entry> entries;
    while (!tokens_[next_].is(CLOSE_BRACE, END_OF_FILE)) {
      Entry entry{.head = head()};
      if (!entry.head.empty()) entry.span = span_of(entry.head);
      if (tokens_[next_].is(OPEN_BRACE)) {
        ++next_;
        entry.body = block();
        entry.span.end = tokens_[next_].span.end;
        if (tokens_[next_].is(CLOSE_BRACE)) ++next_;
      } else if (!tokens_[next_].is(CLOSE_BRACE, END_OF_FILE)) {
        ++next_;
      }
      if (!entry.head.empty()) entries.push_back(std::move(entry));
    }
    return entries;
  }

 private:
  /// The `=>` of an arm with a block is the head of that block.
  Tokens head() {
    const std::size_t first = next_;
    for (int brackets = 0; !tokens_[next_].is(END_OF_FILE); ++next_) {
      const Token& token = tokens_[next_];
      const bool ends_pattern = token.is(FAT_ARROW) && !tokens_[next_ + 1].is(OPEN_BRACE);
      if (brackets == 0 && (token.ends_statement() || token.is(OPEN_BRACE) || ends_pattern)) break;
      if (token.is(OPEN_PAREN, OPEN_BRACKET) && !unclosed_[next_]) ++brackets;
      if (token.is(CLOSE_PAREN, CLOSE_BRACKET) && brackets > 0) --brackets;
    }
    return tokens_.subspan(first, next_ - first);
  }

  Tokens tokens_;
  std::vector<bool> unclosed_;
  std::size_t next_ = 0;
};

}  // namespace

const Token& Entry::operator[](std::size_t index) const {
  static const Token none;
  return index < head.size() ? head[index] : none;
}

bool Entry::is_declaration() const { return starts_declaration(head[0], (*this)[1]); }

std::size_t Entry::field_name_index() const { return head[0].is(KEY) && (*this)[1].is_name() ? 1 : 0; }

std::string Entry::comment() const {
  const std::string above = syntax::comment_above(head.front().span);
  const std::string trailing = syntax::comment_behind(head.back().span);
  return above + (above.empty() || trailing.empty() ? "" : "\n") + trailing;
}

Outline::Outline(const SourceFile& file) : file_(file) {
  Diagnostics ignored;
  syntax::SyntaxErrors errors(ignored);
  if (auto tokens = syntax::apply_layout(mended(syntax::tokenize(file)), errors)) {
    tokens_ = std::move(*tokens);
    entries_ = EntryReader(tokens_).block();
  }
}

std::string name_of(const Token& token) { return syntax::read_name(token.span).text; }

Span span_of(Tokens tokens) { return {tokens.front().span.file, tokens.front().span.begin, tokens.back().span.end}; }

Tokens leading_path(Tokens tokens) {
  if (tokens.empty() || !tokens[0].is_name()) return {};
  std::size_t size = 1;
  while (size + 1 < tokens.size() && tokens[size].is(DOT) && tokens[size + 1].is_name()) size += 2;
  return tokens.first(size);
}

std::string path_name(Tokens tokens) {
  std::string name;
  for (const Token& token : leading_path(tokens)) name += name_of(token);
  return name;
}

Tokens behind(Tokens tokens, TokenKind kind) {
  const auto found = std::ranges::find(tokens, kind, &Token::kind);
  return found == tokens.end() ? Tokens() : Tokens(found + 1, tokens.end());
}

std::optional<std::size_t> open_bracket(Tokens tokens, std::size_t index) {
  for (int closed = 0; index-- > 0;) {
    if (tokens[index].is(CLOSE_PAREN, CLOSE_BRACKET)) ++closed;
    if (tokens[index].is(OPEN_PAREN, OPEN_BRACKET) && closed-- == 0) return index;
  }
  return std::nullopt;
}

}  // namespace bwchain::assist
