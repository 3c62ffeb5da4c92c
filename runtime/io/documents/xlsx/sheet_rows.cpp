#include "runtime/io/documents/xlsx/sheet_rows.h"

#include "runtime/io/documents/xml/xml_text.h"

namespace bwchain {
namespace {

class SheetScan : public XmlHandler {
 public:
  SheetScan(const Workbook& book, const Sheet& sheet, const TakeSheetRow& take)
      : book_(book), sheet_(sheet), take_(take) {}

  void start(std::string_view name, XmlAttributes attributes) override {
    if (name == "sheetData") is_in_data_ = true;
    if (!is_in_data_) return;
    if (name == "c") return start_cell(attributes);
    if (name == "row") return start_row(attribute(attributes, "r"));
    rich_.start(name);
  }

  void end(std::string_view name, std::string_view text) override {
    if (!is_in_data_) return;
    if (name == "v") {
      value_ = text;
      has_value_ = true;
    } else if (name == "c") {
      end_cell();
    } else if (name == "row") {
      if (count_ > 0) has_enough = !take_(std::span(cells_).first(count_), row_);
    } else if (name == "f") {
      has_formula_ = true;
    } else if (name == "is") {
      value_ = rich_.text();
      has_value_ = true;
      type_ = "inlineStr";
    } else if (name == "sheetData") {
      // The rest is read all the same, since the archive's checksum comes last.
      is_in_data_ = false;
    } else {
      rich_.end(name, text);
      if (rich_.text().size() > max_cell_size)
        refuse(fmt::format("a cell takes more than {} MiB", max_cell_size >> 20));
    }
  }

 private:
  [[noreturn]] void refuse(std::string_view cause) const {
    throw ProcessError("{}, row {}: the sheet is damaged: {}", place_of(book_, sheet_), row_, cause);
  }

  void start_row(std::string_view stated) {
    const std::uint32_t row = stated.empty() ? row_ + 1 : parse_index(stated).value_or(0);
    if (row <= row_) refuse(fmt::format("the next row has the number {}", shown_cell(stated)));
    row_ = row;
    count_ = 0;
    next_column_ = 0;
  }

  void start_cell(XmlAttributes attributes) {
    const std::string_view reference = attribute(attributes, "r");
    std::string_view rest = reference;
    const std::uint32_t column = rest.empty() ? next_column_ + 1 : take_column(rest);
    if (column > max_sheet_columns) refuse(fmt::format("it has more than {} columns", max_sheet_columns));
    if (column <= next_column_) refuse(fmt::format("the cell {} is out of order", shown_cell(reference)));
    next_column_ = column;
    type_ = attribute(attributes, "t");
    const std::uint32_t style = parse_index(attribute(attributes, "s")).value_or(0);
    style_ = style < book_.styles.size() ? book_.styles[style] : CellStyle{};
    value_.clear();
    rich_.clear();
    has_value_ = has_formula_ = false;
  }

  void end_cell() {
    const std::string_view type = type_;
    const bool is_text = type == "str" || type == "inlineStr";
    if (!has_value_ || (value_.empty() && !is_text)) {
      if (has_formula_) add_fault("a formula without a stored result; open the workbook in Excel and save it");
    } else if (type.empty() || type == "n") {
      add(CellKind::typed, without_blanks(value_)).is_number = true;
    } else if (type == "s") {
      const std::optional<std::uint32_t> index = parse_index(value_);
      if (!index || *index >= book_.texts.size()) refuse(fmt::format("there is no text {}", shown_cell(value_)));
      add_text(book_.texts[*index]);
    } else if (is_text) {
      add_text(type == "str" ? without_hex_escapes(value_, scratch_) : value_);
    } else if (type == "b") {
      add(CellKind::typed, value_ == "1" ? "true" : value_ == "0" ? "false" : value_);
    } else if (type == "d") {
      add(CellKind::typed, value_);
    } else if (type == "e") {
      add_fault(fmt::format("the error {}", shown_cell(value_)));
    } else {
      refuse(fmt::format("a cell has the type {}", shown_cell(type)));
    }
  }

  /// An apostrophe alone makes a cell that is not empty, which is how `write_xlsx` marks a record of initial values.
  void add_text(std::string_view text) {
    if (style_.is_quoted || !without_blanks(text).empty()) add(CellKind::text, text);
  }

  void add_fault(std::string_view what) {
    add(CellKind::fault, fmt::format("cell {}{} holds {}", column_letters(next_column_ - 1), row_, what));
  }

  SheetCell& add(CellKind kind, std::string_view text) {
    if (next_column_ == 0 || count_ >= next_column_) refuse("a cell lies within another");
    if (count_ == cells_.size()) cells_.emplace_back();
    SheetCell& cell = cells_[count_++];
    cell.column = next_column_ - 1;
    cell.kind = kind;
    cell.is_number = false;
    cell.format = style_.format;
    cell.text = text;
    return cell;
  }

  const Workbook& book_;
  const Sheet& sheet_;
  const TakeSheetRow& take_;
  bool is_in_data_ = false;

  std::uint32_t row_ = 0;
  std::vector<SheetCell> cells_;  ///< Those past `count_` are kept for their memory.
  std::size_t count_ = 0;
  std::uint32_t next_column_ = 0;

  std::string type_;
  CellStyle style_;
  std::string value_;
  RichText rich_;
  std::string scratch_;
  bool has_value_ = false;
  bool has_formula_ = false;
};

}  // namespace

void scan_sheet(const Workbook& book, const Sheet& sheet, const TakeSheetRow& take, const Progress& progress) {
  SheetScan scan(book, sheet, take);
  book.archive.parse(sheet.part, scan, progress);
}

std::string place_of(const Workbook& book, const Sheet& sheet) {
  return fmt::format("{}, sheet {}", book.archive.name(), shown_cell(sheet.name));
}

}  // namespace bwchain
