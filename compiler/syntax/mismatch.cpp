#include "compiler/syntax/mismatch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>

#include "compiler/source/characters.h"
#include "compiler/syntax/brackets.h"

namespace bwchain::syntax {
namespace {

using enum TokenKind;

constexpr Mistake unexpected{"unexpected", "expected {} but found {}"};
constexpr Mistake stray_character{"stray-character", "{} has no meaning here"};
constexpr Mistake reserved_word{"reserved-word", "`{}` is a reserved word and cannot be a name"};
constexpr Mistake unknown_declaration{"unknown-declaration", "`{}` is not a kind of declaration"};
constexpr Mistake unclosed_row{"unclosed-row", "a row of a table starts and ends with `|`"};

constexpr std::array declaration_keywords{
    IMPORT,  WAREHOUSE, PARAMETER, CONST, FUNCTION, CHARACTERISTIC, KEYFIGURE, DATASOURCE, DATASTORE, CUBE, INFOSOURCE,
    VIRTUAL, OPENHUB,   SYSTEM,    VIEW,  DTP,      TRANSFORMATION, CHAIN,     TEST};

/// Signs that other languages use, and their like.
const std::map<std::string_view, std::string_view> foreign_signs{
    {"<>", "write `!=`"},
    {"&&", "write `and`"},
    {"||", "write `or`, or join texts with `concat(a, b)`"},
    {"&", "write `and`, or join texts with `concat(a, b)`"},
    {"!", "write `not`"},
    {"%", "write `mod`"},
    {":=", "write `=`"},
    {"//", "a comment starts with `#`"},
    {"?", "write `if condition then a else b`"},
    {"``", "a name cannot be empty"},
    {"\\", "a line goes on by itself inside brackets, and after a comma or an operator"},
    {"\u201C", "write a plain quote: \""},
    {"\u201D", "write a plain quote: \""},
    {"\u201E", "write a plain quote: \""},
    {"\u00A0", "this is a no-break space; write a plain blank"},
};

std::string describe(const Token& token) {
  if (token.is(NEWLINE)) return "the end of the line";
  if (token.is(END_OF_FILE)) return "the end of the file";
  if (token.is(TEXT, RAW_TEXT)) return "a text";
  if (token.is(TABLE_ROW)) return "a row of a table";
  const std::string_view text = token.span.text();
  if (count_characters(text) > 60) return token.is(NUMBER) ? "a number" : "a name";
  const Character first = first_character(text);
  if (token.is(STRAY) && (first.size > 1 || !first.printable())) {
    return fmt::format("the character U+{:04X}", static_cast<std::uint32_t>(first.code));
  }
  return text.starts_with('`') ? std::string(text) : fmt::format("`{}`", text);
}

/// Whole classes of tokens get one word, and what could merely lengthen a finished value gets none.
std::string describe(const std::set<TokenKind>& expected) {
  if (expected.contains(LET)) {
    const bool top_level = expected.contains(NEWLINE) && !expected.contains(CLOSE_BRACE);
    return top_level ? "a declaration or a statement" : "a statement";
  }

  const bool name = expected.contains(NAME);
  const bool value = name && expected.contains(NUMBER);
  const bool after_value = expected.contains(PLUS);
  const bool line_end = expected.contains(NEWLINE);
  std::vector<std::string> words;
  if (name) words.emplace_back(value ? "a value" : "a name");
  for (const TokenKind kind : expected) {
    const Token token{kind};
    if ((name && token.is_name()) || (value && (token.starts_value() || token.is(STAR)))) continue;
    if (after_value && ((kind >= EQUAL && kind <= SLASH) || (kind >= AND && kind <= AT) || token.is(DIV, MOD)))
      continue;
    if (token.is(DOT, RAW_TEXT) || (after_value && token.is(OPEN_PAREN, OPEN_BRACKET))) continue;
    if (token.is(SEMICOLON, NEWLINE, END_OF_FILE) || (line_end && token.is(CLOSE_BRACE))) continue;
    if (token.is(NUMBER, TEXT, TABLE_ROW)) {
      words.push_back(token.is(NUMBER) ? "a number" : describe(token));
    } else {
      words.push_back(fmt::format("`{}`", spelling(kind)));
    }
  }
  if (line_end) words.push_back(describe(Token{NEWLINE}));
  if (words.size() < 2) return words.empty() ? "something else" : words.front();
  return fmt::format("{} or {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

/// The statement, field or row at `index`, with any block that it opens; at a statement's end, the one that ends there.
TokenRange statement_around(Tokens entry, std::size_t index) {
  TokenRange range{index, index};
  for (int depth = 0; range.begin > 0; --range.begin) {
    const Token& token = entry[range.begin - 1];
    if (depth == 0 && (token.is_separator() || token.is(OPEN_BRACE))) break;
    depth -= token.brace_balance();
  }
  for (int depth = 0; depth > 0 || !entry[range.end].ends_statement(); ++range.end) {
    depth += entry[range.end].brace_balance();
  }
  return range;
}

class Explanation {
 public:
  Explanation(Tokens entry, const Mismatch& mismatch)
      : entry_(entry),
        expected_(mismatch.expected),
        statement_(statement_around(entry, mismatch.index)),
        before_(entry.subspan(statement_.begin, mismatch.index - statement_.begin)),
        found_(entry[mismatch.index]),
        earlier_(before_.size() < 2 ? Token{} : before_[before_.size() - 2]),
        previous_(before_.empty() ? Token{} : before_.back()),
        next_(entry[std::min(mismatch.index + 1, entry.size() - 1)]) {}

  TokenRange report(SyntaxErrors& errors) const {
    if (const auto keyword = intended_declaration()) {
      const Span word = entry_.front().span;
      errors.report(word, unknown_declaration, word.text()).suggest(word.text(), {*keyword});
      return {0, entry_.size() - 1};
    }
    report_statement(errors);

    // Rows make no sense without their header, so those that follow go as well.
    TokenRange dropped = statement_;
    while (entry_[dropped.end].is_separator() || entry_[dropped.end].is(TABLE_ROW)) ++dropped.end;
    return dropped;
  }

 private:
  /// A misspelt keyword reads as a verb, and the parser stumbles only later. The first letter keeps `export` apart
  /// from `import`.
  std::optional<std::string> intended_declaration() const {
    if (!entry_[0].is(NAME) || !(entry_[1].is_name() || entry_[1].is(TEXT))) return std::nullopt;
    const std::string word = lower_case(entry_[0].span.text());
    std::vector<std::string> keywords;
    for (const TokenKind kind : declaration_keywords) {
      if (spelling(kind).starts_with(word.front())) keywords.emplace_back(spelling(kind));
    }
    return closest(word, keywords);
  }

  void report_statement(SyntaxErrors& errors) const {
    const std::string_view text = found_.span.text();
    const bool double_bar = found_.is(TABLE_ROW) && text.starts_with("||") && !before_.empty();
    const bool broken_row = (text == "|" && before_.empty()) || (previous_.is(TABLE_ROW) && !found_.ends_statement());
    if (broken_row) {
      errors.report(found_.span, unclosed_row);
    } else if (found_.is(UNCLOSED_QUOTE)) {
      report_unclosed_quote(found_, errors);
    } else if (double_bar) {
      report_stray({STRAY, {found_.span.file, found_.span.begin, found_.span.begin + 2}}, errors);
    } else if (found_.is(STRAY)) {
      report_stray(found_, errors);
    } else if (const Token* word = reserved_word_as_name()) {
      errors.report(word->span, reserved_word, word->span.text())
          .cure(fmt::format("choose another name, or put it in backticks: `{}`", word->span.text()));
    } else {
      Diagnostic& diagnostic = errors.report(found_.span, unexpected, describe(expected_), describe(found_));
      add_notes(diagnostic);
      if (const std::string_view cure = likely_cure(); !cure.empty()) diagnostic.cure(std::string(cure));
    }
  }

  static void report_stray(const Token& token, SyntaxErrors& errors) {
    Diagnostic& diagnostic = errors.report(token.span, stray_character, describe(token));
    if (const auto sign = foreign_signs.find(token.span.text()); sign != foreign_signs.end()) {
      diagnostic.cure(std::string(sign->second));
    }
  }

  const Token* reserved_word_as_name() const {
    if (previous_.is_reserved() && (found_.is(COLON) || (before_.size() == 1 && found_.is_assignment()))) {
      return &previous_;
    }
    if (!found_.is_reserved() || !expected_.contains(NAME)) return nullptr;
    const bool only_names_fit = !before_.empty() && !expected_.contains(NUMBER);
    const bool begins_something = next_.starts_value() || next_.is(STAR, OPEN_BRACE, FAT_ARROW);
    return only_names_fit || !begins_something ? &found_ : nullptr;
  }

  void add_notes(Diagnostic& diagnostic) const {
    std::vector<Span> open;
    for (const Token& token : before_) {
      if (token.is(OPEN_PAREN, OPEN_BRACKET)) open.push_back(token.span);
      if (token.is(CLOSE_PAREN, CLOSE_BRACKET) && !open.empty()) open.pop_back();
    }
    if (!open.empty() && (found_.ends_statement() || found_.is(OPEN_BRACE, CLOSE_PAREN, CLOSE_BRACKET))) {
      const bool closed_here = found_.is(open.back().text() == "(" ? CLOSE_PAREN : CLOSE_BRACKET);
      if (!closed_here) diagnostic.note(fmt::format("this `{}` is not closed", open.back().text()), open.back());
      return;
    }

    for (std::size_t index = before_.size(); index-- > 0;) {
      const Token& token = before_[index];
      const std::uint32_t gap_end = (index + 1 < before_.size() ? before_[index + 1] : found_).span.begin;
      if (gap_end <= token.span.end || !Span{token.span.file, token.span.end, gap_end}.text().contains('\n')) continue;
      if (token.is_operator_sign() || token.is(COMMA)) {
        diagnostic.note(fmt::format("a line that ends in {} goes on in the next", describe(token)), token.span);
      }
      break;
    }
  }

  std::string_view cure_for_sql() const {
    const auto spells = [](const Token& token, std::string_view word) {
      return token.is(NAME) && lower_case(token.span.text()) == word;
    };
    if (spells(previous_, "distinct")) return "there is no `distinct`: use `group by`";
    if (spells(previous_, "case")) return "there is no `case`: write `if condition then a else b`";
    if (spells(found_, "is")) return "there is no null: ask `is_initial(value)`";
    if (spells(found_, "inner") || spells(found_, "outer")) return "write `join` or `left join`";
    if (found_.is(OPEN_PAREN) && previous_.is(IN)) {
      return next_.is(SELECT) ? "use a `join`, or `exists(table[key])`" : "a list goes in square brackets: `in [a, b]`";
    }
    return {};
  }

  std::string_view likely_cure() const {
    if (const std::string_view cure = cure_for_sql(); !cure.empty()) return cure;
    const bool second_token = before_.size() == 1;
    if (found_.is_assignment() && previous_.is(CLOSE_BRACKET) && before_.size() > 1 && before_[1].is(OPEN_BRACKET)) {
      return "only a name, or a field of one, can be assigned to";
    }
    if (found_.is(ASSIGN) && earlier_.is(COMMA) && expected_.contains(COLON)) {
      return "an option or a named argument is written `name: value`";
    }
    if (found_.is(ASSIGN) && expected_.contains(EQUAL)) return "write `==` to compare";
    if (found_.is(EQUAL) && (second_token || expected_.contains(ASSIGN))) return "write `=` to assign";
    if (found_.is(COLON) && second_token) return "write `name = value` here";
    if (found_.is(SELECT) && expected_.contains(NUMBER)) return "put the `select` in parentheses of its own";
    if (found_.is(THEN) && expected_.contains(OPEN_BRACE)) return "an `if` statement is `if condition { ... }`";
    if (found_.is(OPEN_BRACE) && expected_.contains(THEN)) return "an `if` value is `if condition then a else b`";
    if ((found_.is(DOT) && next_.is(NUMBER)) || (previous_.is(DOT) && (found_.is(NUMBER) || earlier_.is(NUMBER)))) {
      return "a number has digits on both sides of its point";
    }
    if (found_.kind >= EQUAL && found_.kind <= GREATER_EQUAL && expected_.contains(PLUS)) {
      return "join comparisons with `and`";
    }
    if (previous_.is(FROM) && earlier_.is(SELECT, COMMA)) return "name a column, or `*`, before `from`";
    if (found_.is(NAME) && expected_.contains(AS)) return "a column or a table gets another name with `as`";
    if (second_token && statement_.begin > 0 && std::ranges::contains(declaration_keywords, previous_.kind) &&
        expected_.contains(PLUS_ASSIGN)) {
      return "a declaration stands at the top level, outside every block";
    }
    return {};
  }

  Tokens entry_;
  const std::set<TokenKind>& expected_;
  TokenRange statement_;
  Tokens before_;  ///< The tokens of the statement that did fit.
  Token found_;
  Token earlier_;  ///< The one before the previous.
  Token previous_;
  Token next_;
};

}  // namespace

TokenRange report_mismatch(Tokens entry, const Mismatch& mismatch, SyntaxErrors& errors) {
  return Explanation(entry, mismatch).report(errors);
}

}  // namespace bwchain::syntax
