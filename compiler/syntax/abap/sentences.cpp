#include "compiler/syntax/abap/sentences.h"

#include <AbapLexer.h>

#include "compiler/source/characters.h"
#include "compiler/syntax/abap/saved_text.h"
#include "compiler/syntax/byte_stream.h"

namespace bwchain::abap {
namespace {

constexpr std::size_t deepest_brackets = 50;
constexpr std::size_t most_tokens = 20'000;
/// A long start of a chain is repeated for each of its parts.
constexpr std::size_t most_tokens_in_all = 200'000;

class Splitter {
 public:
  explicit Splitter(syntax::SyntaxErrors& errors) : errors_(errors) {}

  void add(const Token& token) {
    const std::string_view text = token.span.text();
    if (token.kind == AbapLexer::LINE_COMMENT) return note_marker(lower_case(text));
    if (token.kind == AbapLexer::PERIOD || (text == "," && depth_ == 0 && chain_start_)) {
      return end_sentence(token.kind == AbapLexer::PERIOD);
    }
    if (token.kind == AbapLexer::COLON) {
      chain_start_ = chain_start_.value_or(tokens_.size());
      return;
    }
    const bool is_literal = token.kind == AbapLexer::TEXT || token.kind == AbapLexer::STRING;
    const bool is_template = token.kind != AbapLexer::STRAY && (text.starts_with('|') || text.starts_with('}'));
    is_wrong_ = is_wrong_ || !has_sound_characters(token.span, is_literal || is_template, errors_);
    if (!is_literal && (text.ends_with('(') || text.ends_with('[') || token.kind == AbapLexer::TEMPLATE_BEGIN))
      ++depth_;
    if (depth_ > 0 && (text == ")" || token.kind == AbapLexer::INDEX_CLOSE || token.kind == AbapLexer::TEMPLATE_END))
      --depth_;
    const auto is_not = [](const Token& any) { return lower_case(any.span.text()) == "not"; };
    if (text == "**" || (!tokens_.empty() && is_not(token) && is_not(tokens_.back()))) ++in_a_row_;
    if (depth_ + in_a_row_ > deepest_brackets && !std::exchange(is_wrong_, true))
      errors_.report(token.span, syntax::too_deep, deepest_brackets, "brackets");
    tokens_.push_back(token);
  }

  std::vector<Sentence> finish() && {
    if (!tokens_.empty() && !is_wrong_)
      errors_.report(tokens_.back().span, bad_syntax, "this statement has no period at its end");
    return std::move(sentences_);
  }

 private:
  void note_marker(std::string_view comment) {
    if (!comment.starts_with("*$*$") || !comment.contains("global")) return;
    is_global_ = comment.contains("begin of");
  }

  void end_sentence(bool ends_chain) {
    all_tokens_ += tokens_.size();
    if (!tokens_.empty() && (tokens_.size() > most_tokens || all_tokens_ > most_tokens_in_all)) {
      errors_.report(tokens_.back().span, bad_syntax, "a statement may have 20,000 words, and a file 200,000");
    } else if (!tokens_.empty() && !is_wrong_) {
      sentences_.emplace_back(tokens_, is_global_);
    }
    tokens_.resize(ends_chain ? 0 : *chain_start_);
    if (ends_chain) chain_start_.reset();
    depth_ = in_a_row_ = 0;
    is_wrong_ = false;
  }

  syntax::SyntaxErrors& errors_;
  std::vector<Sentence> sentences_;
  std::vector<Token> tokens_;
  std::optional<std::size_t> chain_start_;
  std::size_t all_tokens_ = 0;
  std::size_t depth_ = 0;
  std::size_t in_a_row_ = 0;  ///< Of the operators that the parser recurses into.
  bool is_wrong_ = false;
  bool is_global_ = false;
};

}  // namespace

std::string Sentence::word(std::size_t index) const {
  return index < tokens.size() ? lower_case(tokens[index].span.text()) : "";
}

Span Sentence::span() const {
  Span whole = tokens.back().span;
  // A later part of a chain is pointed at itself, and not at its start.
  auto first = tokens.begin();
  if (tokens.size() > 1) {
    const std::string_view gap = Span{whole.file, first->span.end, tokens[1].span.begin}.text().substr(0, 200);
    if (gap.contains(':') && gap.contains('\n')) ++first;
  }
  whole.begin = first->span.begin;
  return whole;
}

std::vector<Sentence> read_sentences(const SourceFile& file, syntax::SyntaxErrors& errors) {
  syntax::ByteStream bytes(file.text());
  bytes.seek(file.start());
  AbapLexer lexer(&bytes);
  Splitter splitter(errors);
  for (auto next = lexer.nextToken(); next->getType() != antlr4::Token::EOF && !errors.full();
       next = lexer.nextToken()) {
    splitter.add({next->getType(),
                  {&file, static_cast<std::uint32_t>(next->getStartIndex()),
                   static_cast<std::uint32_t>(next->getStopIndex() + 1)}});
  }
  return std::move(splitter).finish();
}

}  // namespace bwchain::abap
