#include "runtime/io/documents/xlsx/sheet_header.h"

#include <ranges>

#include "runtime/io/documents/table_choice.h"

namespace bwchain {
namespace {

constexpr std::size_t max_title_rows = 1000;

/// The one that is named, or all that are visible, or all.
std::vector<const Sheet*> sheets_to_try(const Workbook& book, const std::string& name) {
  const Schema named({Field{.name = name, .type = string_type}});
  const HeaderMatcher matcher(named);
  const bool are_all_hidden = std::ranges::all_of(book.sheets, &Sheet::is_hidden);
  std::vector<const Sheet*> sheets;
  std::vector<std::string> names;
  for (const Sheet& sheet : book.sheets) {
    if (sheet.name == name) return {&sheet};
    const bool is_tried = name.empty() ? !sheet.is_hidden || are_all_hidden : !matcher.fields_of(sheet.name).empty();
    if (is_tried) sheets.push_back(&sheet);
    names.push_back(sheet.name);
  }
  if (!sheets.empty()) return sheets;
  throw ProcessError("{} has no sheet {}; it has {}", book.archive.name(), shown_cell(name), shown_header(names));
}

/// Gives `take` the first rows that are not blank, each as if it were the header.
void scan_top(const Workbook& book, const Sheet& sheet, std::size_t most,
              const std::function<bool(SheetHeader&, std::span<const SheetCell>)>& take) {
  std::size_t seen = 0;
  scan_sheet(book, sheet, [&](std::span<const SheetCell> cells, std::uint32_t row) {
    SheetHeader header{&sheet, row, std::vector<std::string>(cells.back().column + 1), seen};
    for (const SheetCell& cell : cells) {
      std::string scratch;
      if (cell.kind == CellKind::fault) continue;
      header.names[cell.column] =
          cell.is_number
              ? spell_number(cell.text, cell.format, book.counts_from_1904, string_type, scratch).value_or("")
              : std::string_view(cell.text);
    }
    return take(header, cells) && ++seen <= most;
  });
}

/// SAP's Analysis for Office gives the text beside a key no heading.
void name_by_letter(SheetHeader& header, std::uint32_t column) {
  if (column >= header.names.size()) header.names.resize(column + 1);
  if (header.names[column].empty()) header.names[column] = "Column " + column_letters(column);
}

void name_wanted_by_letter(SheetHeader& header, const Schema& schema) {
  for (const Field& field : schema.fields()) {
    std::string_view rest = field.column.empty() ? field.name : field.column;
    const std::uint32_t column = skip_prefix(rest, "column ") ? take_column(rest) : 0;
    if (column > 0 && column <= max_sheet_columns && rest.empty()) name_by_letter(header, column - 1);
  }
}

SheetHeader nearest_header(const Workbook& book, const Sheet& sheet, const Schema& schema) {
  const HeaderMatcher matcher(schema);
  SheetHeader best{&sheet};
  std::tuple<bool, std::size_t, std::size_t> best_score;
  scan_top(book, sheet, max_title_rows, [&](SheetHeader& header, std::span<const SheetCell> cells) {
    const std::size_t matches = matcher.count_matches(header.names);
    name_wanted_by_letter(header, schema);
    const bool is_complete = matches > 0 && matcher.is_complete(header.names);
    if (const std::tuple score(is_complete, matches, cells.size()); score > best_score) {
      best = header;
      best_score = score;
    }
    return !is_complete;
  });
  return best;
}

/// A header is mostly text, and reaches about as far as the rows below it. A title does not.
SheetHeader likely_header(const Workbook& book, const Sheet& sheet, bool has_header) {
  constexpr std::size_t rows_to_judge = 100;
  struct Seen {
    SheetHeader header;
    std::size_t cells;
    bool starts_with_text;
  };
  std::vector<Seen> rows;
  std::size_t most_cells = 0;
  std::size_t width = 0;
  scan_top(book, sheet, rows_to_judge, [&](const SheetHeader& header, std::span<const SheetCell> cells) {
    rows.emplace_back(header, cells.size(), cells.front().kind == CellKind::text);
    most_cells = std::max(most_cells, cells.size());
    width = std::max(width, header.names.size());
    return true;
  });
  if (!has_header || rows.empty()) return {&sheet, 0, std::vector<std::string>(width)};
  const auto is_likely = [&](const Seen& row) {
    const bool is_wide = row.cells == most_cells || (row.cells > 2 && 2 * row.cells >= most_cells);
    return row.starts_with_text && is_wide;
  };
  auto found = std::ranges::find_if(rows, is_likely);
  if (found == rows.end()) found = rows.begin();
  for (const Seen& below : std::ranges::subrange(found + 1, rows.end())) {
    for (std::uint32_t column = 0; column < below.header.names.size(); ++column) {
      if (!below.header.names[column].empty()) name_by_letter(found->header, column);
    }
  }
  return found->header;
}

[[noreturn]] void refuse_empty(const Workbook& book, std::span<const Sheet* const> sheets) {
  throw ProcessError("{} is empty: it has no header row",
                     sheets.size() == 1 ? place_of(book, *sheets.front()) : book.archive.name());
}

SheetHeader only_filled_sheet(const Workbook& book, std::span<const Sheet* const> sheets) {
  SheetHeader found{sheets.front()};
  std::vector<std::string> names;
  for (const Sheet* sheet : sheets) {
    SheetHeader header = likely_header(book, *sheet, false);
    if (header.names.empty()) continue;
    found = std::move(header);
    names.push_back(sheet->name);
  }
  if (names.size() <= 1) return found;
  throw ProcessError("{}: each of {} has rows; name one with `sheet:`", book.archive.name(), shown_header(names));
}

}  // namespace

SheetHeader find_header(const Workbook& book, const FileOptions& options, const Schema& schema) {
  const std::vector<const Sheet*> sheets = sheets_to_try(book, options.sheet);
  if (!options.header) return only_filled_sheet(book, sheets);
  std::vector<SheetHeader> headers;
  std::vector<Candidate> candidates;
  for (const Sheet* sheet : sheets) {
    SheetHeader header = nearest_header(book, *sheet, schema);
    if (header.row == 0) continue;
    candidates.emplace_back(sheet->name, header.names);
    headers.push_back(std::move(header));
  }
  if (headers.empty()) refuse_empty(book, sheets);
  return headers[choose_table(candidates, schema, book.archive.name(), "sheet")];
}

SheetHeader guess_header(const Workbook& book, const FileOptions& options) {
  const std::vector<const Sheet*> sheets = sheets_to_try(book, options.sheet);
  if (!options.header) return only_filled_sheet(book, sheets);
  SheetHeader best;
  for (const Sheet* sheet : sheets) {
    // One column of text is more likely a cover.
    SheetHeader header = likely_header(book, *sheet, true);
    if (std::ranges::count_if(header.names, [](const std::string& name) { return !name.empty(); }) > 1) return header;
    if (best.row == 0) best = std::move(header);
  }
  if (best.row == 0) refuse_empty(book, sheets);
  return best;
}

}  // namespace bwchain
