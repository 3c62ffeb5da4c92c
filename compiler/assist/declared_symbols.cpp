#include "compiler/assist/declared_symbols.h"

#include <fmt/core.h>

#include <ranges>

#include "compiler/program/signature.h"

namespace bwchain::assist {
namespace {

using enum TokenKind;

constexpr std::size_t most_members_shown = 40;

Symbol::Kind kind_declared_by(const Token& keyword) {
  switch (keyword.kind) {
    case FUNCTION: return Symbol::Kind::function;
    case CONST:
    case PARAMETER: return Symbol::Kind::constant;
    case CHAIN:
    case STEP: return Symbol::Kind::chain;
    case TRANSFORMATION: return Symbol::Kind::transformation;
    case TEST: return Symbol::Kind::test;
    case IMPORT:
    case WAREHOUSE: return Symbol::Kind::module;
    default: return Symbol::Kind::object;
  }
}

std::string form_of(const Entry& entry) {
  std::string form(span_of(entry.head).text());
  if (entry.body.empty() || !(has_members(entry) || entry[0].is(SYSTEM))) return form;
  form += " {";
  for (const Entry& member : entry.body | std::views::take(most_members_shown)) {
    form += fmt::format("\n  {}", span_of(member.head).text());
  }
  if (entry.body.size() > most_members_shown)
    form += fmt::format("\n  # {} more", entry.body.size() - most_members_shown);
  return form + "\n}";
}

/// A comment may end in a line such as "example: calmonth(day) => 202603".
std::string meaning_of(const Entry& entry) {
  constexpr std::string_view mark = "\nexample: ";
  constexpr std::string_view arrow = " => ";
  std::string comment = entry.comment();
  const std::size_t example = comment.rfind(mark);
  const std::size_t answer = comment.find(arrow, example);
  if (answer == std::string::npos || comment.find('\n', example + 1) != std::string::npos) return comment;
  const std::string_view text = comment;
  return fmt::format(
      "{}\n\n{}", text.substr(0, example),
      example_text(text.substr(0, answer).substr(example + mark.size()), text.substr(answer + arrow.size())));
}

bool is_part(const Entry& entry) { return entry[0].is(STEP, TABLE, EXTRACTOR) && entry[1].is_name(); }
bool is_field(const Entry& entry) { return entry[0].is_name() && !entry.is_setting(); }

Symbol field_symbol(const Entry& field, std::string_view owner) {
  const std::size_t name = field.field_name_index();
  const std::string comment = field.comment();
  return {.kind = Symbol::Kind::field,
          .name = name_of(field[name]),
          .form = std::string(span_of(field.head).text()),
          .meaning = fmt::format("A field of `{}`.{}{}", owner, comment.empty() ? "" : "\n\n", comment),
          .span = field[name].span,
          .characteristic = name_of(field[field[name + 1].is(COLON) ? name + 2 : name])};
}

Heading heading_of(const Entry& entry) {
  Heading heading{.symbol = declared_symbol(entry), .whole = entry.span};
  for (const Entry& part : entry.body) {
    if (has_members(entry)) {
      if (is_field(part))
        heading.parts.push_back({.symbol = field_symbol(part, heading.symbol.name), .whole = part.span});
    } else if (is_part(part)) {
      heading.parts.push_back(heading_of(part));
    }
  }
  return heading;
}

}  // namespace

Symbol declared_symbol(const Entry& entry) {
  Symbol symbol{.kind = kind_declared_by(entry[0]),
                .name = name_of(entry[1]),
                .form = form_of(entry),
                .meaning = meaning_of(entry),
                .span = entry[1].span};
  if (entry[0].is(TRANSFORMATION, TEST, IMPORT, WAREHOUSE)) {
    symbol.span = span_of(entry.head.subspan(1));
    symbol.name = symbol.span.text();
  }
  return symbol;
}

bool has_members(const Entry& entry) {
  if (entry[0].is(LET, VAR)) return entry.head.back().is(TABLE);
  return entry[0].is(CHARACTERISTIC, DATASOURCE, DATASTORE, CUBE, INFOSOURCE, VIRTUAL, OPENHUB, TABLE, EXTRACTOR,
                     DTP) &&
         entry[1].is_name();
}

Symbols field_symbols(const Entry& entry, std::string_view owner) {
  Symbols fields;
  if (!has_members(entry)) return fields;
  for (const Entry& member : entry.body) {
    if (is_field(member)) fields.push_back(field_symbol(member, owner));
  }
  return fields;
}

Symbols parameter_symbols(const Entry& function) {
  Symbols parameters;
  const Tokens head = function.head;
  std::size_t first = 3;
  int depth = 0;
  for (std::size_t index = first; index <= head.size() && depth >= 0; ++index) {
    const Token& token = function[index];
    depth +=
        token.brace_balance() + token.is(OPEN_PAREN, OPEN_BRACKET) - token.is(CLOSE_PAREN, CLOSE_BRACKET, END_OF_FILE);
    if (depth > 0 || (depth == 0 && !token.is(COMMA))) continue;
    if (function[first].is_name()) {
      parameters.push_back({.kind = Symbol::Kind::variable,
                            .name = name_of(head[first]),
                            .form = std::string(span_of(head.subspan(first, index - first)).text()),
                            .meaning = fmt::format("A parameter of `{}`.", name_of(function[1])),
                            .span = head[first].span});
    }
    first = index + 1;
  }
  return parameters;
}

Symbols part_symbols(const Entry& entry) {
  Symbols parts;
  for (const Entry& part : entry.body) {
    if (is_part(part)) parts.push_back(declared_symbol(part));
  }
  return parts;
}

std::vector<Heading> headings(const SourceFile& file) {
  const Outline outline(file);
  std::vector<Heading> result;
  for (const Entry& entry : outline.entries()) {
    if (entry.is_declaration() && !entry[0].is(IMPORT, WAREHOUSE)) result.push_back(heading_of(entry));
  }
  return result;
}

}  // namespace bwchain::assist
