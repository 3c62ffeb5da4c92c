#include "compiler/assist/format.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "compiler/assist/indentation.h"
#include "compiler/syntax/layout.h"
#include "compiler/syntax/parse.h"
#include "stdlib/primitives/table_line.h"

namespace bwchain {
namespace {

using assist::Landmarks;
using syntax::Token;
using syntax::Tokens;
using enum TokenKind;

struct Line {
  Tokens tokens;
  std::string_view comment;
  std::size_t written_comment_column = 0;
  std::size_t indent = 0;
  std::string code;
  std::size_t comment_column = 0;

  bool is_blank() const { return tokens.empty() && comment.empty(); }
  bool has_trailing_comment() const { return !tokens.empty() && !comment.empty(); }
  std::size_t width() const { return indent + character_count(code); }
};

/// A run of blank lines becomes one, and those at the ends go.
std::vector<Line> split_lines(const SourceFile& file, Tokens tokens) {
  const std::string_view text = file.text();
  std::vector<Line> lines;
  std::size_t first = 0;
  std::size_t line_start = file.start();
  for (const auto& [index, token] : std::views::enumerate(tokens)) {
    if (!token.is(NEWLINE, END_OF_FILE)) continue;
    Line line{.tokens = tokens.subspan(first, index - first)};
    const std::size_t line_end = token.is(NEWLINE) ? token.span.begin : text.size();
    const std::string_view whole = text.substr(line_start, line_end - line_start);
    const std::size_t hash = whole.find('#', line.tokens.empty() ? 0 : line.tokens.back().span.end - line_start);
    if (hash != std::string_view::npos) {
      line.comment = whole.substr(hash, whole.find_last_not_of(" \t\r") + 1 - hash);
      line.written_comment_column = character_count(whole.substr(0, hash));
    }
    if (!line.is_blank() || (!lines.empty() && !lines.back().is_blank())) lines.push_back(std::move(line));
    first = index + 1;
    line_start = line_end + 1;
  }
  if (!lines.empty() && lines.back().is_blank()) lines.pop_back();
  return lines;
}

/// The text of each row of the table literals, by the offset of its first cell.
std::map<std::uint32_t, std::string> aligned_rows(const Landmarks& landmarks) {
  std::map<std::uint32_t, std::string> rows;
  for (const ast::TableLiteral* table : landmarks.tables) {
    std::vector<std::size_t> widths(table->columns.size());
    const auto measure = [&](const auto& cells) {
      for (const auto& [width, cell] : std::views::zip(widths, cells))
        width = std::max(width, character_count(cell.span.text()));
    };
    const auto write = [&](const auto& cells) {
      append_table_line(rows[cells.front().span.begin], widths,
                        [&](std::size_t column) { return cells[column].span.text(); });
    };
    measure(table->columns);
    std::ranges::for_each(table->rows, measure);
    write(table->columns);
    std::ranges::for_each(table->rows, write);
  }
  return rows;
}

/// Tells where a blank goes, as the tokens pass one by one.
class Spacing {
 public:
  explicit Spacing(const Landmarks& landmarks) : landmarks_(landmarks) {}

  bool has_blank_before(const Token& token) const {
    // "1.0material" would start with another number.
    if (token.is(DOT)) return last_.is(NUMBER);
    if (token.is(COMMA, SEMICOLON, COLON, RANGE, CLOSE_PAREN, CLOSE_BRACKET)) return false;
    if (last_.is(DOT, RANGE, OPEN_PAREN, OPEN_BRACKET) || is_sign_ || in_sizes_) return false;
    return !token.is(OPEN_PAREN, OPEN_BRACKET) || !(ends_value() || is_type());
  }

  void pass(const Token& token) {
    is_sign_ = token.is(MINUS) && (!ends_value() || starts_statement_);
    in_sizes_ = token.is(OPEN_PAREN) ? is_type() : in_sizes_ && !token.is(CLOSE_PAREN);
    last_ = token;
    starts_statement_ = false;
  }

  /// A line that starts with `-` does not go on with the one before, unless it is in brackets.
  void start_statement() { starts_statement_ = true; }

 private:
  bool ends_value() const {
    return last_.is(NUMBER, TEXT, RAW_TEXT, TRUE, FALSE, CLOSE_PAREN, CLOSE_BRACKET) ||
           (last_.is_name() && landmarks_.operands.contains(last_.span.begin));
  }
  bool is_type() const { return last_.is_name() && landmarks_.types.contains(last_.span.begin); }

  const Landmarks& landmarks_;
  Token last_;
  bool is_sign_ = false;
  bool in_sizes_ = false;
  bool starts_statement_ = false;
};

void write_code(std::vector<Line>& lines, assist::Indentation indentation, const Landmarks& landmarks) {
  const std::map<std::uint32_t, std::string> rows = aligned_rows(landmarks);
  Spacing spacing(landmarks);
  for (Line& line : lines) {
    line.indent = line.tokens.empty() ? indentation.of_comment() : indentation.of_line();
    std::size_t column = line.indent;
    for (const Token& token : line.tokens) {
      if (indentation.starts_statement()) spacing.start_statement();
      if (!line.code.empty() && spacing.has_blank_before(token)) {
        line.code += ' ';
        ++column;
      }
      spacing.pass(token);
      indentation.pass(line.indent, column, &token == &line.tokens.back());
      const std::string_view text =
          token.is(TABLE_ROW) ? rows.lower_bound(token.span.begin)->second : token.span.text();
      line.code += text;
      column += character_count(text);
    }
  }
}

/// The trailing comments of neighbouring lines start in one column. A comment line that was written directly under a
/// trailing comment goes on with that, and stays under it.
void place_comments(std::vector<Line>& lines) {
  constexpr std::size_t gap = 2;
  const auto are_neighbours = [](const Line& a, const Line& b) {
    return a.has_trailing_comment() && b.has_trailing_comment();
  };
  const Line* trailing = nullptr;
  for (const auto run : lines | std::views::chunk_by(are_neighbours)) {
    Line& first = run.front();
    if (first.has_trailing_comment()) {
      const std::size_t widest = std::ranges::max(run | std::views::transform(&Line::width));
      for (Line& line : run) line.comment_column = widest + gap;
      trailing = &run.back();
    } else if (trailing && !first.comment.empty() && first.written_comment_column == trailing->written_comment_column) {
      first.comment_column = trailing->comment_column;
    } else {
      first.comment_column = first.indent;
      trailing = nullptr;
    }
  }
}

std::string joined(const std::vector<Line>& lines, const SourceFile& file) {
  const std::string_view written = file.text();
  const std::string_view line_end = written.substr(0, written.find('\n') + 1).ends_with("\r\n") ? "\r\n" : "\n";
  std::string text(written.substr(0, file.start()));
  for (const Line& line : lines) {
    if (!line.code.empty()) text.append(line.indent, ' ').append(line.code);
    if (!line.comment.empty())
      text.append(line.comment_column - (line.code.empty() ? 0 : line.width()), ' ').append(line.comment);
    text += line_end;
  }
  return text;
}

}  // namespace

std::optional<std::string> format_script(const SourceFile& file, Diagnostics& diagnostics) {
  const std::optional<ast::Script> script = parse(file, diagnostics);
  if (!script) return std::nullopt;
  const Landmarks landmarks(*script);
  const std::vector<Token> tokens = syntax::tokenize(file);
  syntax::SyntaxErrors errors(diagnostics);

  std::vector<Line> lines = split_lines(file, tokens);
  write_code(lines, {syntax::apply_layout(tokens, errors).value(), landmarks}, landmarks);
  place_comments(lines);
  return joined(lines, file);
}

}  // namespace bwchain
