#include "compiler/syntax/brackets.h"

#include <optional>
#include <utility>

namespace bwchain::syntax {
namespace {

using enum TokenKind;

constexpr Mistake unclosed_brace{"unclosed-brace", "this `{{` is never closed"};
constexpr Mistake surplus_brace{"surplus-brace", "this `}}` closes nothing"};
constexpr Mistake unclosed_quote{"unclosed-quote", "this {} is not closed on its line"};

/// Pairing braces by count blames the outermost; the indentation tells where the writer and the count first differ.
struct BraceSurvey {
  std::vector<Span> open;
  std::optional<Span> surplus;
  std::optional<Span> outdented_opener;  ///< The first `{` whose block goes on left of where a block should.
  std::optional<Span> indented_closer;   ///< The first `}` that stands right of the line that it closes.
};

BraceSurvey survey_braces(Tokens tokens) {
  BraceSurvey survey;
  std::vector<std::uint32_t> open_indents;
  std::uint32_t line_start = tokens.front().span.file->start();
  std::uint32_t indent = 0;
  bool first_in_line = true;
  for (const Token& token : tokens) {
    if (token.is(NEWLINE, END_OF_FILE)) {
      line_start = token.span.end;
      first_in_line = true;
      continue;
    }
    if (std::exchange(first_in_line, false)) {
      indent = token.span.begin - line_start;
      if (!open_indents.empty()) {
        const bool closes = token.is(CLOSE_BRACE);
        const bool outdented = closes ? indent < open_indents.back() : indent <= open_indents.back();
        if (outdented && !survey.outdented_opener) survey.outdented_opener = survey.open.back();
        if (closes && indent > open_indents.back() && !survey.indented_closer) survey.indented_closer = token.span;
      }
    }
    if (token.is(OPEN_BRACE)) {
      survey.open.push_back(token.span);
      open_indents.push_back(indent);
    } else if (token.is(CLOSE_BRACE)) {
      if (survey.open.empty()) {
        survey.surplus = token.span;
        break;
      }
      survey.open.pop_back();
      open_indents.pop_back();
    }
  }
  return survey;
}

}  // namespace

std::vector<bool> find_unclosed_brackets(Tokens tokens) {
  std::vector<bool> unclosed(tokens.size());
  std::vector<std::size_t> open;
  const auto in_bracket = [&] { return !open.empty() && !tokens[open.back()].is(OPEN_BRACE); };
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    const Token& token = tokens[index];
    if (token.is(OPEN_PAREN, OPEN_BRACKET, OPEN_BRACE)) {
      open.push_back(index);
      unclosed[index] = !token.is(OPEN_BRACE);
    } else if (token.is(CLOSE_PAREN, CLOSE_BRACKET) && in_bracket()) {
      unclosed[open.back()] = false;
      open.pop_back();
    } else if (token.is(CLOSE_BRACE)) {
      while (in_bracket()) open.pop_back();
      if (!open.empty()) open.pop_back();
    }
  }
  return unclosed;
}

bool check_braces(Tokens tokens, SyntaxErrors& errors) {
  const BraceSurvey survey = survey_braces(tokens);
  if (survey.open.empty() && !survey.surplus) return true;

  // A quote left open takes the rest of its line, braces and all.
  for (const Token& token : tokens) {
    if (token.is(UNCLOSED_QUOTE)) report_unclosed_quote(token, errors);
  }
  if (errors.any()) return false;

  if (survey.surplus) {
    Diagnostic& diagnostic = errors.report(*survey.surplus, surplus_brace);
    if (survey.indented_closer) diagnostic.note("by its indentation, this one lacks its `{`", *survey.indented_closer);
  } else {
    errors.report(survey.outdented_opener.value_or(survey.open.back()), unclosed_brace).cure("end its block with `}`");
  }
  return false;
}

void report_unclosed_quote(const Token& token, SyntaxErrors& errors) {
  const char quote = token.span.text().front();
  Diagnostic& diagnostic = errors.report(token.span, unclosed_quote, quote == '`' ? "name" : "text");
  diagnostic.cure(fmt::format("end it with {}", quote));
  if (quote == '"' && token.span.text().contains("\\\"")) {
    diagnostic.cure(R"(\" is a quote inside the text; in '...' a backslash stands for itself)");
  }
}

}  // namespace bwchain::syntax
