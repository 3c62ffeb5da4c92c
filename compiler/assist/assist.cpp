#include "compiler/assist/assist.h"

#include <fmt/core.h>

#include <ranges>
#include <set>

#include "compiler/assist/built_in_symbols.h"
#include "compiler/assist/candidates.h"
#include "compiler/source/characters.h"
#include "compiler/syntax/brackets.h"
#include "compiler/syntax/layout.h"
#include "compiler/syntax/literals.h"

namespace bwchain {
namespace {

using namespace assist;
using enum TokenKind;

std::string without_backticks(std::string_view word) {
  if (word.starts_with('`')) word.remove_prefix(1);
  if (word.ends_with('`')) word.remove_suffix(1);
  return lower_case(word);
}

bool needs_backticks(const Symbol& symbol) {
  if (!symbol.span.file) return false;
  if (symbol.span.text().starts_with('`')) return true;
  return word_around(symbol.name, 0).end != symbol.name.size();
}

std::string help_text(const Symbol& symbol) {
  std::string text = symbol.form + "\n";
  for (const auto line : std::views::split(symbol.meaning, '\n')) {
    if (!line.empty()) text += fmt::format("  {}\n", std::string_view(line));
  }
  return text;
}

/// With no `from` yet, the columns of a select may be those of any table.
Symbols fields_of_all(const Cursor& cursor) {
  const Tokens head = cursor.entry().head;
  const bool awaits_table = std::ranges::contains(head.first(cursor.index()), SELECT, &Token::kind) &&
                            !std::ranges::contains(head, FROM, &Token::kind) &&
                            cursor.before().is(SELECT, COMMA, OPEN_PAREN);
  Symbols fields;
  if (!awaits_table) return fields;
  for (const Symbol& object : cursor.catalog().declared(Symbol::Kind::object))
    fields += cursor.catalog().fields_of(object.name);
  return fields;
}

/// A declaration that was typed at a prompt comes before the one that it has replaced, which is left out.
Symbols all_named(const Catalog& catalog) {
  using enum Symbol::Kind;
  Symbols symbols;
  for (const Symbol::Kind kind : {object, chain, function, constant}) {
    std::set<std::string> names;
    for (Symbol& symbol : catalog.declared(kind)) {
      if (names.insert(symbol.name).second) symbols.push_back(std::move(symbol));
    }
  }
  return std::move(symbols) + all_built_in_symbols() + catalog.not_imported();
}

}  // namespace

std::vector<std::string> help_topics(const Program& program) {
  const auto names = all_named(Catalog(program)) | std::views::transform(&Symbol::name) | std::ranges::to<std::set>();
  return {names.begin(), names.end()};
}

std::optional<std::string> help_on(const Program& program, std::string_view name) {
  const Catalog catalog(program);
  std::string wanted = without_backticks(name);
  Symbols symbols;
  if (const std::size_t dot = wanted.rfind('.'); dot != std::string::npos) {
    const std::string owner = wanted.substr(0, dot);
    symbols = owner == "std" ? catalog.library_parts() : catalog.tables_of(owner) + catalog.fields_of(owner);
    wanted.erase(0, dot + 1);
  } else {
    symbols = all_named(catalog);
  }

  std::string text;
  std::set<std::string> shown;
  for (const Symbol& symbol : symbols) {
    if (symbol.name != wanted) continue;
    const auto [part, is_new] = shown.insert(help_text(symbol));
    if (is_new) text += (text.empty() ? "" : "\n") + *part;
  }
  if (text.empty()) return std::nullopt;
  return text;
}

Completion complete(const Program& program, std::string_view text, std::size_t offset, std::string_view file) {
  offset = std::min(offset, text.size());
  const Word word = word_around(text, offset);
  const std::string typed = without_backticks(text.substr(word.begin, offset - word.begin));

  // A plain name in its place is one token wherever it stands, and lets its line end.
  const SourceFile probe(std::string(file), "",
                         fmt::format("{}_{}", text.substr(0, word.begin), text.substr(word.end)));
  const Outline outline(probe);
  const Catalog catalog(program, &outline);
  Completion completion{.start = word.begin};
  const std::optional<Cursor> cursor = Cursor::at(catalog, outline, word.begin);
  if (!cursor) return completion;

  std::set<std::string> names;
  for (Symbol& symbol : fields_of_all(*cursor) + candidates_at(*cursor, word.begin)) {
    const bool is_probe = symbol.span.file == &probe && symbol.span.begin == word.begin;
    if (is_probe || !symbol.name.starts_with(typed) || !names.insert(symbol.name).second) continue;
    if (needs_backticks(symbol)) symbol.name = fmt::format("`{}`", symbol.name);
    symbol.span = {};
    completion.candidates.push_back(std::move(symbol));
  }
  return completion;
}

std::optional<Mention> mention_at(const Program& program, const SourceFile& file, std::size_t offset) {
  const Word word = word_around(file.text(), std::min(offset, file.text().size()));
  const Outline outline(file);
  const Catalog catalog(program, &outline);
  const std::optional<Cursor> cursor = Cursor::at(catalog, outline, word.begin);
  if (!cursor) return std::nullopt;

  const Token& token = cursor->token();
  if (token.is(TEXT, RAW_TEXT) && cursor->before().is(IMPORT)) {
    Diagnostics ignored;
    syntax::SyntaxErrors errors(ignored);
    const Symbols files =
        catalog.imported_file(file, syntax::read_text(token.span, syntax::Placeholders::as_written, errors).text);
    return files.empty() ? std::nullopt : std::optional(Mention{token.span, files.front()});
  }
  if (std::optional<Symbol> own = declared_at(*cursor)) return Mention{token.span, std::move(*own)};

  Symbols symbols = token.is_reserved() ? Symbols() : candidates_at(*cursor, word.begin);
  if (token.is_reserved() || token.is_soft_keyword()) {
    using enum Keyword::Use;
    if (cursor->index() == 0) symbols += keyword_symbols({statement, routine, process});
    symbols += keyword_symbols({value, joint, modifier});
  }
  if (token.is_name() && cursor->after().is(OPEN_PAREN)) symbols += catalog.not_imported();
  const Span span{&file, static_cast<std::uint32_t>(word.begin), static_cast<std::uint32_t>(word.end)};
  const auto found = std::ranges::find(symbols, without_backticks(span.text()), &Symbol::name);
  if (found == symbols.end()) return std::nullopt;
  return Mention{span, std::move(*found)};
}

bool is_unfinished(std::string_view text) {
  const SourceFile file("", "", fmt::format("{}\n_", text));
  const std::vector<Token> tokens = syntax::tokenize(file);
  int braces = 0;
  int brackets = 0;
  for (const Token& token : tokens) {
    braces += token.brace_balance();
    brackets += token.is(OPEN_PAREN, OPEN_BRACKET) - token.is(CLOSE_PAREN, CLOSE_BRACKET);
    // No further line can mend these.
    if (braces < 0 || brackets < 0) return false;
    if (braces == 0 && token.is(UNCLOSED_QUOTE)) return false;
  }
  if (braces > 0) return true;
  // A bracket that was left open inside a finished block is a mistake too.
  const std::vector<bool> unclosed = syntax::find_unclosed_brackets(tokens);
  for (std::size_t index = 0; index < tokens.size(); ++index) {
    braces += tokens[index].brace_balance();
    if (unclosed[index]) return braces == 0;
  }

  Diagnostics ignored;
  syntax::SyntaxErrors errors(ignored);
  const std::optional<std::vector<Token>> kept = syntax::apply_layout(tokens, errors);
  return kept && kept->size() > 2 && !(*kept)[kept->size() - 3].is(NEWLINE);
}

}  // namespace bwchain
