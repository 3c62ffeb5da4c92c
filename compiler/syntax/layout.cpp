#include "compiler/syntax/layout.h"

#include <algorithm>
#include <utility>

#include "compiler/syntax/brackets.h"

namespace bwchain::syntax {
namespace {

using enum TokenKind;

constexpr Mistake brace_on_own_line{"brace-on-own-line", "`{{` must stay on the line of its header"};

/// What has been seen since the last separator, directly inside one bracket or at the top level.
struct Level {
  enum class Kind { block, bracket, unclosed_bracket };

  Kind kind = Kind::block;
  std::size_t outer_conditionals = 0;
  std::size_t conditionals = 0;  ///< The `if`s that may still be open.
  bool in_select = false;
  bool in_arm = false;
  std::optional<std::size_t> comma_after_arm;
};

class Layout {
 public:
  Layout(Tokens tokens, SyntaxErrors& errors)
      : tokens_(tokens), unclosed_(find_unclosed_brackets(tokens)), errors_(errors) {}

  std::optional<std::vector<Token>> apply() && {
    kept_.reserve(tokens_.size());
    for (; index_ < tokens_.size(); ++index_) {
      const Token& token = tokens_[index_];
      if (token.is(NEWLINE)) {
        while (ahead(1).is(NEWLINE)) ++index_;
        if (!ends_statement()) continue;
      }
      track(token);
      if (!within_limits(token)) return std::nullopt;
      kept_.push_back(token);
    }
    return std::move(kept_);
  }

 private:
  const Token& ahead(std::size_t count) const { return tokens_[std::min(index_ + count, tokens_.size() - 1)]; }

  bool ends_statement() {
    if (kept_.empty() || levels_.back().kind == Level::Kind::bracket) return false;
    if (last_line_goes_on() || next_line_joins()) return false;
    if (ahead(1).is(OPEN_BRACE)) {
      errors_.report(ahead(1).span, brace_on_own_line).cure("move it to the end of the line above");
      return false;
    }
    return true;
  }

  bool last_line_goes_on() const {
    const Token& last = kept_.back();
    if (last.is(ALL)) return levels_.back().in_select && kept_[kept_.size() - 2].is(UNION);
    return last.is_operator_sign() || last.is(OPEN_BRACE, COMMA, THEN, ELSE, SELECT, AND, OR, NOT, IN, BETWEEN, LIKE);
  }

  bool next_line_joins() const {
    const Token& word = ahead(1);
    const Token& next = ahead(2);
    // Followed by anything but a value, a clause's word is the name of a field or a setting.
    switch (word.kind) {
      case AND:
      case OR:
      case THEN: return !next.is(COLON) && !next.is_assignment();
      case ELSE: return !next.is(FAT_ARROW, COLON) && !next.is_assignment();
      case WHERE: return next.starts_value();
      case FROM:
      case JOIN:
      case ON:
      case HAVING:
      case LIMIT: return levels_.back().in_select && next.starts_value();
      case GROUP:
      case ORDER: return levels_.back().in_select && next.is(BY);
      case LEFT: return levels_.back().in_select && next.is(JOIN);
      case UNION: return levels_.back().in_select && next.is(ALL);
      default: return false;
    }
  }

  void track(const Token& token) {
    Level& level = levels_.back();
    switch (token.kind) {
      case OPEN_BRACE:
        level.conditionals = 0;
        level.in_select = false;
        open(Level::Kind::block);
        break;
      case OPEN_PAREN:
      case OPEN_BRACKET: open(unclosed_[index_] ? Level::Kind::unclosed_bracket : Level::Kind::bracket); break;
      case CLOSE_PAREN:
      case CLOSE_BRACKET:
        if (level.kind != Level::Kind::block) levels_.pop_back();
        break;
      case CLOSE_BRACE:
        if (level.in_arm && kept_.back().is(COMMA)) kept_.back().kind = SEMICOLON;
        while (levels_.back().kind != Level::Kind::block) levels_.pop_back();
        levels_.pop_back();
        break;
      case NEWLINE:
      case SEMICOLON:
        while (levels_.back().kind == Level::Kind::unclosed_bracket) levels_.pop_back();
        levels_.back() = {.kind = levels_.back().kind, .outer_conditionals = levels_.back().outer_conditionals};
        break;
      case COMMA:
        level.conditionals = 0;
        if (level.in_arm && !level.comma_after_arm) level.comma_after_arm = kept_.size();
        break;
      case COLON:
        // That comma began an option.
        if (level.comma_after_arm == kept_.size() - 2) level.comma_after_arm.reset();
        break;
      case FAT_ARROW:
        if (const auto comma = std::exchange(level.comma_after_arm, std::nullopt)) kept_[*comma].kind = SEMICOLON;
        level.in_arm = true;
        break;
      case SELECT: level.in_select = true; break;
      case IF: ++level.conditionals; break;
      default: break;
    }
  }

  std::size_t open_conditionals() const { return levels_.back().outer_conditionals + levels_.back().conditionals; }

  void open(Level::Kind kind) { levels_.push_back({.kind = kind, .outer_conditionals = open_conditionals()}); }

  /// The parser recurses into brackets and `if` expressions alone, so these two limits bound its stack.
  bool within_limits(const Token& token) {
    if (levels_.size() > deepest_nesting + 1) {
      errors_.report_depth(token.span, deepest_nesting, "brackets");
      return false;
    }
    if (open_conditionals() > deepest_conditional) {
      errors_.report_depth(token.span, deepest_conditional, "`if`");
      return false;
    }
    return true;
  }

  Tokens tokens_;
  std::vector<bool> unclosed_;
  SyntaxErrors& errors_;
  std::size_t index_ = 0;
  std::vector<Level> levels_{1};
  std::vector<Token> kept_;
};

}  // namespace

std::optional<std::vector<Token>> apply_layout(Tokens tokens, SyntaxErrors& errors) {
  return Layout(tokens, errors).apply();
}

}  // namespace bwchain::syntax
