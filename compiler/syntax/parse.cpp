#include "compiler/syntax/parse.h"

#include <ranges>

#include "compiler/source/characters.h"
#include "compiler/syntax/brackets.h"
#include "compiler/syntax/entry.h"
#include "compiler/syntax/layout.h"

namespace bwchain {
namespace {

using namespace syntax;

constexpr Mistake invalid_utf8{"invalid-utf8", "the byte 0x{:02X} is not UTF-8"};

bool check_encoding(const SourceFile& file, SyntaxErrors& errors) {
  const std::string_view text = file.text();
  for (std::uint32_t at = 0; at < text.size();) {
    const Character character = first_character(text.substr(at));
    if (!character.valid) {
      errors.report({&file, at, at + 1}, invalid_utf8, static_cast<unsigned char>(text[at]))
          .cure("save the script in the UTF-8 encoding");
      return false;
    }
    at += character.size;
  }
  return true;
}

/// The tokens of the first top-level declaration or statement, with the separator or END_OF_FILE behind it.
Tokens first_entry(Tokens tokens) {
  std::size_t last = 0;
  for (int depth = 0; depth > 0 || !tokens[last].ends_statement(); ++last) depth += tokens[last].brace_balance();
  return tokens.first(last + 1);
}

/// Leaves out one faulty statement after another until the rest parses, so that each mistake gives one message.
void parse_around_mistakes(std::vector<Token> entry, ast::Script& script, SyntaxErrors& errors) {
  while (!errors.full()) {
    const std::optional<Mismatch> mismatch = parse_entry(entry, script, errors);
    if (!mismatch) return;
    const TokenRange faulty = report_mismatch(entry, *mismatch, errors);
    if (faulty.begin == faulty.end) return;
    entry.erase(entry.begin() + static_cast<std::ptrdiff_t>(faulty.begin),
                entry.begin() + static_cast<std::ptrdiff_t>(faulty.end));
  }
}

/// Whether the entry has been dealt with as an expression, which includes a mistake that it gets furthest with as one.
bool parse_bare_expression(std::vector<Token> entry, ast::Script& script, SyntaxErrors& errors, const IsVerb& is_verb) {
  const Token first = entry.front();
  if (!first.starts_value() || is_verb(lower_case(first.span.text()))) return false;
  entry.insert(entry.begin(), {TokenKind::NAME, {first.span.file, first.span.begin, first.span.begin}});
  const std::optional<Mismatch> as_expression = parse_entry(entry, script, errors);
  if (!as_expression) return true;
  const std::optional<Mismatch> as_statement = parse_entry(Tokens(entry).subspan(1), script, errors);
  if (!as_statement) return true;
  if (as_statement->index + 1 >= as_expression->index) return false;
  report_mismatch(entry, *as_expression, errors);
  return true;
}

std::optional<ast::Script> parse(const SourceFile& file, Diagnostics& diagnostics, const IsVerb* is_verb) {
  SyntaxErrors errors(diagnostics);
  if (!check_encoding(file, errors)) return std::nullopt;
  const std::vector<Token> written = tokenize(file);
  if (!check_braces(written, errors)) return std::nullopt;
  const std::optional<std::vector<Token>> tokens = apply_layout(written, errors);
  if (!tokens) return std::nullopt;

  // Entry by entry, a mistake costs another parse of its entry alone, and only one parse tree is alive at a time.
  ast::Script script;
  for (Tokens rest = *tokens; !rest.empty();) {
    auto entry = std::ranges::to<std::vector>(first_entry(rest));
    rest = rest.subspan(entry.size());
    if (!rest.empty()) entry.push_back(tokens->back());
    if (is_verb && parse_bare_expression(entry, script, errors, *is_verb)) continue;
    parse_around_mistakes(std::move(entry), script, errors);
  }
  if (errors.any()) return std::nullopt;
  return script;
}

}  // namespace

std::optional<ast::Script> parse(const SourceFile& file, Diagnostics& diagnostics) {
  return parse(file, diagnostics, nullptr);
}

std::optional<ast::Script> parse_typed(const SourceFile& file, Diagnostics& diagnostics, const IsVerb& is_verb) {
  return parse(file, diagnostics, &is_verb);
}

}  // namespace bwchain
