#include "runtime/io/documents/xlsx/xlsx_reader.h"

#include "runtime/io/documents/xlsx/sheet_header.h"

namespace bwchain {
namespace {

/// The rows below a header, as cells for the fields of a schema.
class SheetTable {
 public:
  SheetTable(const Workbook& book, const SheetHeader& header, const Schema& schema)
      : book_(book), header_(header), schema_(schema) {
    const HeaderMatcher matcher(schema);
    const Outcome<ColumnMap> columns =
        header.row == 0 ? matcher.by_position(matcher.most_columns()) : matcher.match(header.names);
    if (!columns) throw ProcessError("{}, row {}: {}", place_of(book, *header.sheet), header.row, columns.error());
    for (std::uint32_t field = 0; field < schema.size(); ++field) {
      const std::uint32_t column = (*columns)[field];
      if (column == no_column) continue;
      if (column >= fields_by_column_.size()) fields_by_column_.resize(column + 1);
      fields_by_column_[column].push_back(field);
    }
    if (header.row == 0 && !header.names.empty() && header.names.size() < matcher.fewest_columns()) {
      throw ProcessError("{} has {} columns, but {} fields go by position; make those that may be absent `optional`",
                         place_of(book, *header.sheet), header.names.size(), matcher.fewest_columns());
    }
  }

  /// Gives the number of rows that it skips, such as notes beside the table.
  std::size_t scan(const TakeRow& take, const Progress& progress) const {
    std::size_t skipped = header_.titles;
    CellRow row(schema_);
    std::string scratch;
    const auto take_cells = [&](std::span<const SheetCell> cells, std::uint32_t number) {
      if (number <= header_.row) return true;
      if (header_.row != 0 && std::ranges::none_of(cells, std::bind_front(&SheetTable::has_heading, this))) {
        ++skipped;
        return true;
      }
      row.clear();
      for (const SheetCell& cell : cells) {
        if (cell.column < fields_by_column_.size()) {
          for (const std::uint32_t field : fields_by_column_[cell.column]) set(row, field, cell, scratch);
        } else if (header_.row == 0) {
          row.fault = fmt::format("no field is left for cell {}{}", column_letters(cell.column), number);
        }
      }
      return take(row, number);
    };
    scan_sheet(book_, *header_.sheet, take_cells, progress);
    return skipped;
  }

 private:
  bool has_heading(const SheetCell& cell) const {
    return cell.column < header_.names.size() && !header_.names[cell.column].empty();
  }

  void set(CellRow& row, std::uint32_t field, const SheetCell& cell, std::string& scratch) const {
    if (!cell.is_number) return row.set(field, cell.kind, cell.text);
    const Outcome<std::string_view> text =
        spell_number(cell.text, cell.format, book_.counts_from_1904, schema_[field].type, scratch);
    text ? row.set(field, CellKind::typed, *text) : row.set(field, CellKind::fault, text.error());
  }

  const Workbook& book_;
  const SheetHeader& header_;
  const Schema& schema_;
  std::vector<std::vector<std::uint32_t>> fields_by_column_;
};

}  // namespace

ReadSummary read_xlsx(const std::filesystem::path& file, const FileOptions& options, const Reading& reading) {
  const Workbook book(file, reading.workers);
  const SheetHeader header = find_header(book, options, reading.schema);
  const SheetTable table(book, header, reading.schema);
  const auto scan_again = [&](const TakeRow& take) { table.scan(take, {}); };
  RowConversion conversion({.name = place_of(book, *header.sheet), .unit = "row", .scan = scan_again}, options,
                           reading);
  std::size_t skipped = 0;
  conversion.convert(0, [&](const TakeRow& take) { skipped = table.scan(take, reading.progress); });
  return {conversion.finish(), skipped};
}

std::vector<Column> xlsx_columns(const std::filesystem::path& file, const FileOptions& options,
                                 const Workers& workers) {
  const Workbook book(file, workers);
  std::vector<Column> columns;
  for (const std::string& name : guess_header(book, options).names) columns.emplace_back(name);
  return columns;
}

}  // namespace bwchain
