#include "compiler/syntax/literals.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "compiler/source/characters.h"

namespace bwchain::syntax {
namespace {

using Kind = ast::Expression::Kind;
using Cell = ast::TableLiteral::Cell;

constexpr Mistake unknown_escape{"unknown-escape", "`{}` is not an escape"};
constexpr Mistake malformed_placeholder{"malformed-placeholder", "a placeholder is `{{name}}` or `{{row.name}}`"};
constexpr Mistake malformed_cell{"malformed-cell", "a quoted cell ends with its closing quote"};
constexpr Mistake unnamed_column{"unnamed-column", "this column has no name"};
constexpr Mistake duplicate_column{"duplicate-column", "the column `{}` is named twice"};
constexpr Mistake wrong_cell_count{"wrong-cell-count", "this row has {} {}, but the header has {}"};

/// Reads the inside of one token from left to right.
class Cursor {
 public:
  explicit Cursor(Span span) : rest_(span) {}

  std::string_view rest() const { return rest_.text(); }
  std::uint32_t offset() const { return rest_.begin; }
  Span since(std::uint32_t begin) const { return {rest_.file, begin, rest_.begin}; }

  Span take(std::size_t size) {
    const std::uint32_t begin = rest_.begin;
    rest_.begin += std::min(size, rest().size());
    return since(begin);
  }

  bool skip(std::string_view prefix) {
    if (!rest().starts_with(prefix)) return false;
    take(prefix.size());
    return true;
  }

  void skip_blanks() { take(rest().find_first_not_of(" \t")); }

 private:
  Span rest_;
};

std::optional<ast::Name> take_name(Cursor& cursor) {
  const std::uint32_t begin = cursor.offset();
  if (cursor.skip("`")) {
    if (cursor.take(cursor.rest().find('`')).text().empty() || !cursor.skip("`")) return std::nullopt;
  } else {
    while (!cursor.rest().empty() && first_character(cursor.rest()).fits_in_name()) {
      cursor.take(first_character(cursor.rest()).size);
    }
    if (cursor.since(begin).text().find_first_not_of("0123456789") == std::string_view::npos) return std::nullopt;
  }
  return read_name(cursor.since(begin));
}

/// The cursor is behind the `{`.
std::optional<ast::Expression> take_placeholder(Cursor& cursor) {
  constexpr int most_names = 8;
  std::optional<ast::Expression> path;
  for (int count = 0; count < most_names; ++count) {
    auto name = take_name(cursor);
    if (!name) break;
    path = path ? member_expression(std::move(*path), std::move(*name)) : name_expression(std::move(*name));
    if (cursor.skip("}")) return path;
    if (!cursor.skip(".")) break;
  }
  return std::nullopt;
}

/// The cursor is at the backslash, and the lexer has seen to it that a character follows.
char take_escape(Cursor& cursor, SyntaxErrors& errors) {
  constexpr std::string_view letters = R"(ntr\"')";
  constexpr std::string_view meanings = "\n\t\r\\\"'";
  const Span escape = cursor.take(1 + first_character(cursor.rest().substr(1)).size);
  if (const auto known = letters.find(escape.text()[1]); known != std::string_view::npos) return meanings[known];
  errors.report(escape, unknown_escape, escape.text())
      .cure(R"(write `\\` for a backslash, or quote the text as '...', where every character stands for itself)");
  return '\\';
}

/// The cursor is behind a `|` and ends up behind the next.
std::optional<Cell> take_cell(Cursor& cursor, SyntaxErrors& errors) {
  cursor.skip_blanks();
  const std::uint32_t begin = cursor.offset();
  Cell cell{.quoted = cursor.skip("\"")};
  if (cell.quoted) {
    while (true) {
      cell.text += cursor.take(cursor.rest().find('"')).text();
      if (!cursor.skip("\"\"")) break;
      cell.text += '"';
    }
    cursor.skip("\"");
  } else {
    const std::string_view padded = cursor.rest().substr(0, cursor.rest().find('|'));
    cell.text = cursor.take(padded.find_last_not_of(" \t") + 1).text();
  }
  cell.span = cursor.since(begin);
  cursor.skip_blanks();
  if (cursor.skip("|")) return cell;
  errors.report(cell.span, malformed_cell).cure(R"(close the quotes, and write "" for a quote between them)");
  return std::nullopt;
}

std::optional<std::vector<Cell>> read_row(Span row, SyntaxErrors& errors) {
  Cursor cursor(row);
  cursor.skip("|");
  std::vector<Cell> cells;
  while (!cursor.rest().empty()) {
    auto cell = take_cell(cursor, errors);
    if (!cell) return std::nullopt;
    cells.push_back(std::move(*cell));
  }
  return cells;
}

}  // namespace

ast::Name read_name(Span span) {
  std::string_view text = span.text();
  if (text.size() > 1 && text.starts_with('`') && text.ends_with('`')) text = text.substr(1, text.size() - 2);
  return {.text = lower_case(text), .span = span};
}

ast::Expression name_expression(ast::Name name) {
  return {.kind = Kind::name, .span = name.span, .text = std::move(name.text), .text_span = name.span};
}

ast::Expression member_expression(ast::Expression owner, ast::Name name) {
  ast::Expression member = name_expression(std::move(name));
  member.kind = Kind::member;
  member.span.begin = owner.span.begin;
  member.operands.push_back(std::move(owner));
  return member;
}

ast::Expression read_text(Span span, Placeholders placeholders, SyntaxErrors& errors) {
  Cursor cursor({span.file, span.begin + 1, span.end - 1});
  if (span.text().starts_with('\'')) return {.kind = Kind::text, .span = span, .text = std::string(cursor.rest())};

  std::vector<ast::Expression> parts;
  std::string text;
  std::uint32_t text_begin = cursor.offset();
  const auto end_text_part = [&] {
    if (text.empty()) return;
    parts.push_back({.kind = Kind::text, .span = cursor.since(text_begin), .text = std::exchange(text, {})});
  };
  while (!cursor.rest().empty()) {
    if (cursor.rest().starts_with('\\')) {
      text += take_escape(cursor, errors);
    } else if (cursor.rest().starts_with("{{") || cursor.rest().starts_with("}}")) {
      text += cursor.take(2).text().front();
    } else if (placeholders == Placeholders::resolved && cursor.rest().starts_with('{')) {
      end_text_part();
      const std::uint32_t begin = cursor.take(1).begin;
      if (auto placeholder = take_placeholder(cursor)) {
        parts.push_back(std::move(*placeholder));
      } else {
        errors.report(cursor.since(begin), malformed_placeholder)
            .cure("write `{{` for a brace, or quote the text as '...', where every character stands for itself");
      }
      text_begin = cursor.offset();
    } else {
      text += cursor.take(1).text();
    }
  }
  if (parts.empty()) return {.kind = Kind::text, .span = span, .text = std::move(text)};
  end_text_part();
  return {.kind = Kind::interpolation, .span = span, .operands = std::move(parts)};
}

ast::TableLiteral read_table(std::span<const Span> rows, SyntaxErrors& errors) {
  ast::TableLiteral table{.span = {rows.front().file, rows.front().begin, rows.back().end}};
  const auto header = read_row(rows.front(), errors);
  if (!header) return table;

  std::set<std::string> names;
  for (const Cell& cell : *header) {
    ast::Name name = cell.quoted ? ast::Name{lower_case(cell.text), cell.span} : read_name(cell.span);
    if (!name) {
      errors.report(cell.span, unnamed_column);
    } else if (!names.insert(name.text).second) {
      errors.report(cell.span, duplicate_column, name.text);
    }
    table.columns.push_back(std::move(name));
  }

  for (const Span row : rows.subspan(1)) {
    auto cells = read_row(row, errors);
    if (!cells) continue;
    if (cells->size() != header->size()) {
      errors.report(row, wrong_cell_count, cells->size(), cells->size() == 1 ? "cell" : "cells", header->size())
          .cure(cells->size() < header->size() ? "every cell ends with `|`, also an empty one"
                                               : "a cell that holds a `|` goes in double quotes");
    }
    table.rows.push_back(std::move(*cells));
  }
  return table;
}

}  // namespace bwchain::syntax
