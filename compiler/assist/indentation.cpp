#include "compiler/assist/indentation.h"

#include <utility>

namespace bwchain::assist {
namespace {

using enum TokenKind;

constexpr std::size_t step = 2;

}  // namespace

Indentation::Indentation(std::vector<syntax::Token> tokens, const Landmarks& landmarks)
    : tokens_(std::move(tokens)), in_header_(tokens_.size()), landmarks_(landmarks) {
  std::vector<bool> block_follows{false};
  for (std::size_t index = tokens_.size(); index-- > 0;) {
    const syntax::Token& token = tokens_[index];
    if (token.is(CLOSE_BRACE, CLOSE_PAREN, CLOSE_BRACKET)) block_follows.push_back(false);
    if (token.is(OPEN_BRACE, OPEN_PAREN, OPEN_BRACKET)) block_follows.pop_back();
    if (token.is(OPEN_BRACE) || token.is_separator()) block_follows.back() = token.is(OPEN_BRACE);
    in_header_[index] = block_follows.back();
  }
  skip_line_ends();
}

void Indentation::skip_line_ends() {
  while (tokens_[next_].is(NEWLINE)) ++next_;
}

bool Indentation::starts_statement() const {
  return next_ == 0 || tokens_[next_ - 1].is_separator() || tokens_[next_ - 1].is(OPEN_BRACE);
}

bool Indentation::closes() const { return tokens_[next_].is(CLOSE_BRACE, CLOSE_PAREN, CLOSE_BRACKET, END_OF_FILE); }

std::size_t Indentation::of_comment() const { return closes() ? levels_.back().inner : of_line(); }

std::size_t Indentation::of_line() const {
  const Level& level = levels_.back();
  const syntax::Token& token = tokens_[next_];
  if (closes()) return level.closer;
  if (!level.is_block || starts_statement() || token.is(TABLE_ROW)) return level.inner;
  const syntax::Token& last = tokens_[next_ - 1];
  if (token.is(ELSE) && last.is(CLOSE_BRACE)) return level.statement;
  if (token.is(ROUTINE) || last.is(FAT_ARROW)) return level.statement + step;

  // A line that goes on must not look like the block below it, nor like a clause of its select.
  const bool is_clause = token.is(SELECT, FROM, JOIN, LEFT, WHERE, GROUP, HAVING, ORDER, LIMIT, UNION) &&
                         !landmarks_.operands.contains(token.span.begin);
  return level.statement + (in_header_[next_] || (level.in_select && !is_clause) ? 2 * step : step);
}

void Indentation::pass(std::size_t indent, std::size_t column, bool ends_line) {
  const syntax::Token& token = tokens_[next_];
  Level& level = levels_.back();
  if (starts_statement() || tokens_[next_ - 1].is(FAT_ARROW) ||
      (token.is(ROUTINE) && tokens_[next_ + 1].is(OPEN_BRACE))) {
    level.statement = indent;
    level.in_select = false;
  }
  if (token.is(SELECT) && !std::exchange(level.in_select, true) && column == indent && !in_header_[next_])
    level.statement = indent;
  if (token.is(TABLE_ROW) && starts_statement()) level.inner = column;

  if (token.is(OPEN_BRACE)) {
    const std::size_t outer = level.is_block ? level.statement : indent;
    levels_.push_back({.inner = outer + step, .closer = outer});
  } else if (token.is(OPEN_PAREN, OPEN_BRACKET)) {
    levels_.push_back({.is_block = false, .inner = ends_line ? indent + step : column + 1, .closer = indent});
  } else if (closes()) {
    levels_.pop_back();
  }
  ++next_;
  skip_line_ends();
}

}  // namespace bwchain::assist
