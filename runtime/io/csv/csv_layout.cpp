#include "runtime/io/csv/csv_layout.h"

#include <ranges>

#include "runtime/io/csv/csv_header.h"
#include "runtime/io/file_options.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

constexpr std::string_view tied_separators = "more than one separator fits the rows; state it with `separator:`";

bool is_void(std::string_view line) { return line.find_first_not_of(" \t\r\f") == std::string_view::npos; }

bool is_rule(std::string_view line) {
  return line.contains("---") && line.find_first_not_of("-+| \r") == std::string_view::npos;
}

bool starts_like_list(std::string_view line, char separator) {
  return (separator == '\t' || separator == '|') && line.starts_with(separator);
}

std::string words_of(std::string_view title) {
  const auto is_kept = [](char c) { return !is_cell_digit(c) && static_cast<unsigned char>(c) > ' '; };
  return title | std::views::filter(is_kept) | std::ranges::to<std::string>();
}

/// Old Mac programs end lines with a carriage return alone. Line breaks in quotes say nothing about that.
char line_end_of(std::string_view head) {
  bool is_quoted = false;
  std::size_t returns = 0;
  std::size_t feeds = 0;
  for (std::size_t at = 0; at < head.size(); ++at) {
    is_quoted ^= head[at] == '"';
    if (is_quoted) continue;
    if (head[at] == '\n' && returns == 0) return '\n';
    feeds += head[at] == '\n';
    returns += head[at] == '\r' && !head.substr(at).starts_with("\r\n") && !head.substr(at).starts_with("\r\r\n");
  }
  return returns > feeds ? '\r' : '\n';
}

/// Looks at the first lines of a file one by one, so that a stray quote in a title hides nothing.
class LayoutSearch {
 public:
  LayoutSearch(const TextFile& text, const FileOptions& options, const Schema& schema)
      : text_(text),
        matcher_(schema),
        head_(text.file.read(text.start, max_title_size)),
        separators_(options.separator.empty() ? usual_separators : options.separator) {
    layout_.dialect.line_end = line_end_of(head_);
    for (const auto line : head_ | std::views::split(layout_.dialect.line_end) | std::views::take(max_title_lines)) {
      lines_.emplace_back(line);
    }
    take_separator_line(options.separator.empty());
  }

  CsvLayout with_header() {
    Candidate best;
    for (std::size_t line = first_line_; line < lines_.size(); ++line) {
      if (is_void(lines_[line])) continue;
      Candidate here;
      for (const char separator : separators_) here = std::max(here, candidate(line, separator));
      if (here.is_complete) return settled_by(here);
      best = std::max(best, here);
    }
    check_bytes(lines_.size() - (head_.size() == max_title_size));
    if (best.cells.empty()) throw ProcessError("{} is empty: it has no header line", text_.file.name());
    refuse(best.line, matcher_.match(best.cells).error() +
                          (best.matches == 0 ? ". See also the options `separator:` and `header: false`" : ""));
  }

  CsvLayout without_header() {
    constexpr std::size_t lines_to_judge = 50;
    std::size_t most_fitting = 0;
    bool is_tied = false;
    layout_.dialect.separator = separators_.front();
    layout_.cell_count = matcher_.most_columns();
    for (const char separator : separators_) {
      std::vector<std::size_t> fitting;
      for (std::size_t line = first_line_; line < std::min(lines_.size(), lines_to_judge); ++line) {
        const std::size_t count = candidate(line, separator).cells.size();
        if (count > 1 && count >= matcher_.fewest_columns() && count <= matcher_.most_columns()) {
          fitting.push_back(count);
        }
      }
      if (fitting.empty() || fitting.size() < most_fitting) continue;
      is_tied = fitting.size() == most_fitting;
      most_fitting = fitting.size();
      layout_.dialect.separator = separator;
      layout_.cell_count = fitting.front();
    }
    if (is_tied) refuse(first_line_, tied_separators);
    if (most_fitting == 0 && matcher_.fewest_columns() == 1) layout_.cell_count = 1;
    layout_.separator_is_sure = most_fitting > 0;
    layout_.columns = matcher_.by_position(layout_.cell_count);
    layout_.data_start = first_line_ < lines_.size() ? offset_of(first_line_) : text_.file.size();
    layout_.first_data_line = first_line_ + 1;
    layout_.skipped_lines = first_line_;
    return layout_;
  }

  std::vector<std::string> likely_header(bool has_titles) const {
    std::vector<std::string> header;
    std::size_t most_fitting = 0;
    bool is_tied = false;
    for (const char separator : separators_) {
      const std::vector<SampledRow> rows = sample(separator);
      if (rows.empty()) continue;
      const HeaderGuess guess = guess_header(rows);
      const SampledRow& row = rows[has_titles ? guess.row : 0];
      if (header.empty() || guess.fitting_rows > most_fitting) header = row.cells;
      if (guess.fitting_rows >= most_fitting) is_tied = guess.fitting_rows == most_fitting && most_fitting > 0;
      most_fitting = std::max(most_fitting, guess.fitting_rows);
    }
    check_bytes(lines_.size() - (head_.size() == max_title_size));
    if (header.empty()) throw ProcessError("{} is empty", text_.file.name());
    if (is_tied) refuse(first_line_, tied_separators);
    return header;
  }

 private:
  struct Candidate {
    std::size_t line = 0;
    char separator = ',';
    std::vector<std::string> cells;
    std::string text;
    std::uint64_t end = 0;
    std::uint32_t line_count = 0;
    std::size_t matches = 0;
    bool is_complete = false;

    bool operator<(const Candidate& other) const {
      return std::tuple(is_complete, matches, cells.size()) <
             std::tuple(other.is_complete, other.matches, other.cells.size());
    }
  };

  std::uint64_t offset_of(std::size_t line) const { return text_.start + (lines_[line].data() - head_.data()); }

  [[noreturn]] void refuse(std::size_t line, std::string_view cause) const {
    throw ProcessError("{}, line {}: {}", text_.file.name(), line + 1, cause);
  }

  void check_bytes(std::size_t line_count) const {
    for (std::size_t line = 0; line < std::min(std::max<std::size_t>(line_count, 1), lines_.size()); ++line) {
      if (const auto bad = find_bad_bytes(lines_[line])) refuse(line, bad->cause);
    }
  }

  /// Excel's `sep=;`.
  void take_separator_line(bool decides) {
    std::string_view line = lines_.empty() ? "" : lines_.front();
    const bool is_quoted = skip_prefix(line, "\"");
    if (!skip_prefix(line, "sep=") || line.empty() || !is_csv_separator(line.front())) return;
    const std::string padding = {line.front(), ' ', '\r', is_quoted ? '"' : ' '};
    if (line.find_first_not_of(padding) != std::string_view::npos) return;
    if (decides) separators_ = line.substr(0, 1);
    first_line_ = 1;
  }

  Candidate candidate(std::size_t line, char separator) const {
    CsvChunk chunk(text_.file, {separator, layout_.dialect.line_end});
    chunk.load(offset_of(line), 0);
    chunk.index_from(offset_of(line));
    if (chunk.row_count() == 0) return {line, separator, {std::string(lines_[line])}};
    const CsvRow row = chunk.row(0);
    if (row.cell_count > max_csv_columns) refuse(line, fmt::format("there are more than {} columns", max_csv_columns));
    Candidate found{
        line, separator, chunk.cells(row), std::string(row.line()), chunk.end_in_file(), chunk.line_count()};
    if (matcher_.most_columns() == 0) return found;
    found.matches = matcher_.count_matches(found.cells);
    found.is_complete = found.matches > 0 && matcher_.is_complete(found.cells);
    if (found.is_complete && row.has.quoted_line_break && row.has.text_after_quote) {
      refuse(line, fmt::format("a quote in the header {} is not closed", shown_cell(lines_[line])));
    }
    return found;
  }

  std::vector<SampledRow> sample(char separator) const {
    std::vector<SampledRow> rows;
    for (std::size_t line = first_line_; line < lines_.size(); ++line) {
      if (is_void(lines_[line]) || is_rule(lines_[line])) continue;
      Candidate row = candidate(line, separator);
      if (std::ranges::all_of(row.cells, &std::string::empty)) continue;
      rows.push_back({line, std::move(row.cells), starts_like_list(lines_[line], separator)});
      line += std::max(row.line_count, 1U) - 1;
    }
    return rows;
  }

  CsvLayout settled_by(const Candidate& header) {
    const std::size_t next_line = header.line + header.line_count;
    check_bytes(next_line);
    Outcome<ColumnMap> columns = matcher_.match(header.cells);
    if (!columns) refuse(header.line, columns.error());
    layout_.columns = *std::move(columns);
    layout_.dialect.separator = header.separator;
    layout_.cell_count = header.cells.size();
    layout_.separator_is_sure = header.cells.size() > 1;
    layout_.header = header.cells;
    layout_.header_line = header.text;
    layout_.data_start = header.end;
    layout_.first_data_line = next_line + 1;
    for (const std::string_view title : lines_ | std::views::take(header.line)) {
      if (is_void(title)) continue;
      ++layout_.skipped_lines;
      layout_.title_words.push_back(words_of(title));
    }
    recognise_list(std::span(lines_).subspan(std::min(next_line, lines_.size())));
    return layout_;
  }

  void recognise_list(std::span<const std::string_view> body) {
    const char separator = layout_.dialect.separator;
    if (!starts_like_list(layout_.header_line, separator)) return;
    const auto first_row = std::ranges::find_if(body, [](std::string_view l) { return !is_void(l) && !is_rule(l); });
    layout_.is_list = first_row == body.end() || first_row->starts_with(separator);
    // SAP sets its header off and quotes nothing. A spreadsheet with an empty first column does quote.
    const bool is_set_off = !body.empty() && (body.front().empty() || body.front() == "\r" || is_rule(body.front()));
    layout_.dialect.has_quotes = !layout_.is_list || !is_set_off || layout_.header_line.contains('"');
  }

  const TextFile& text_;
  HeaderMatcher matcher_;
  std::string head_;
  std::vector<std::string_view> lines_;
  std::string_view separators_;
  std::size_t first_line_ = 0;
  CsvLayout layout_;
};

}  // namespace

/// The stars stand in a margin that no column uses: before the first tab, or left of the first name of the header.
bool CsvLayout::is_marked_total(const CsvRow& row, CsvChunk& chunk) const {
  if (is_total_mark(chunk.cell(row, 0))) return true;
  return dialect.separator == '|' && row.line().starts_with("|*") && header_line.starts_with("| ");
}

std::uint64_t CsvLayout::find_row(CsvChunk& chunk, const Workers& workers,
                                  const std::function<bool(const CsvRow&)>& is_wanted) const {
  constexpr std::uint32_t step = 32 << 10;
  std::uint64_t line = first_data_line;
  for (std::uint64_t offset = data_start; offset < chunk.file_size(); offset = chunk.end_in_file()) {
    workers.stop_if_interrupted();
    chunk.load(offset, step);
    chunk.index_from(offset);
    for (std::size_t number = 0; number < chunk.row_count(); ++number) {
      const CsvRow row = chunk.row(number);
      if (is_wanted(row)) return line + std::count(chunk.text().begin(), row.line().begin(), dialect.line_end);
    }
    if (!chunk.is_complete()) break;
    line += chunk.line_count();
  }
  return 0;
}

CsvLayout::Role CsvLayout::role_of_unusual(const CsvRow& row, CsvChunk& chunk) const {
  const std::string_view line = row.line();
  const auto all_cells = [&](auto holds) { return std::ranges::all_of(std::views::iota(0U, row.cell_count), holds); };
  if (is_void(line) || all_cells([&](std::uint32_t column) { return chunk.cell(row, column).empty(); })) {
    // This is how `write_csv` tells a record of initial values from an empty row.
    const bool is_marked = line.starts_with("\"\"") && line.size() == row.cell_count + 1;
    return is_marked ? Role::data : Role::empty;
  }
  if (!is_list) return repeats_header(line) && cell_count > 1 ? Role::decoration : Role::data;
  const auto is_in_header = [&](std::uint32_t column) { return chunk.cell(row, column) == header[column]; };
  if (is_rule(line) || is_marked_total(row, chunk) || (row.cell_count == cell_count && all_cells(is_in_header)))
    return Role::decoration;
  const bool is_title = !line.starts_with(dialect.separator) && std::ranges::contains(title_words, words_of(line));
  return is_title ? Role::decoration : Role::data;
}

CsvLayout find_layout(const TextFile& text, const FileOptions& options, const Schema& schema) {
  LayoutSearch search(text, options, schema);
  return options.header ? search.with_header() : search.without_header();
}

std::vector<std::string> find_header(const TextFile& text, const FileOptions& options) {
  const Schema no_fields;
  return LayoutSearch(text, options, no_fields).likely_header(options.header);
}

}  // namespace bwchain
