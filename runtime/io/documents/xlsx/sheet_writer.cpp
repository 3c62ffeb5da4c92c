#include "runtime/io/documents/xlsx/sheet_writer.h"

#include <fmt/compile.h>

#include <algorithm>

#include "compiler/program/values.h"
#include "runtime/io/documents/xlsx/workbook.h"
#include "runtime/io/documents/xml/xml_text.h"
#include "runtime/io/formula_guard.h"
#include "stdlib/primitives/cells.h"
#include "stdlib/primitives/unicode.h"

namespace bwchain {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t block_size = 256 << 10;
constexpr std::size_t max_text_units = 32'767;
constexpr int most_decimals_shown = 30;

/// The indices of the styles that every workbook gets.
enum Style : std::size_t { general, text, quoted_text, heading, first_number_style };

std::string format_code(Type type) {
  switch (type.kind) {
    case Kind::date: return R"(yyyy\-mm\-dd)";
    case Kind::time: return "hh:mm:ss";
    case Kind::timestamp: return R"(yyyy\-mm\-dd\ hh:mm:ss)";
    case Kind::integer: return "0";
    case Kind::fixed:
      return type.scale == 0 ? "0" : "0." + std::string(std::min<int>(type.scale, most_decimals_shown), '0');
    default: return {};
  }
}

std::size_t significant_digits(std::string_view number) {
  const std::size_t first = number.find_first_of("123456789");
  if (first == std::string_view::npos) return 0;
  const std::string_view digits = number.substr(first, number.find_last_of("123456789") + 1 - first);
  return digits.size() - digits.contains('.');
}

std::size_t utf16_size(std::string_view text) {
  const auto starts_pair = [](unsigned char byte) { return byte >= 0xF0; };
  return text.size() - std::ranges::count_if(text, is_continuation) + std::ranges::count_if(text, starts_pair);
}

/// Nothing for 24:00:00, a day before the sheet's calendar is right, or a moment finer than its milliseconds.
std::optional<double> serial_of(Datum value, Kind kind) {
  const std::int64_t count = value.integer();
  if (kind == Kind::time && count == std::to_underlying(Time::end_of_day)) return std::nullopt;
  if (kind == Kind::time) return static_cast<double>(count) / std::to_underlying(Time::end_of_day);
  const std::int64_t microseconds =
      (kind == Kind::date ? count * microseconds_per_day : count) - epoch_1900 * microseconds_per_day;
  if (microseconds < first_true_serial * microseconds_per_day || microseconds % 1000 != 0) return std::nullopt;
  const std::int64_t milliseconds = microseconds / 1000;
  return static_cast<double>(milliseconds) / (static_cast<double>(microseconds_per_day) / 1000);
}

class SheetFormat {
 public:
  SheetFormat(const Schema& schema, const std::string& file) : file_(file) {
    for (const Field* field : visible_fields(schema)) {
      const std::string code = format_code(field->type);
      if (!code.empty() && !std::ranges::contains(codes_, code)) codes_.push_back(code);
      const std::size_t index = std::ranges::find(codes_, code) - codes_.begin();
      columns_.emplace_back(field, code.empty() ? general : first_number_style + index,
                            column_letters(columns_.size()));
    }
  }

  std::string styles() const {
    constexpr std::size_t first_own_format = 164;
    std::string formats;
    std::string styles = R"(<xf numFmtId="0" fontId="0"/><xf numFmtId="49" fontId="0" applyNumberFormat="1"/>)"
                         R"(<xf numFmtId="49" fontId="0" quotePrefix="1" applyNumberFormat="1"/>)"
                         R"(<xf numFmtId="49" fontId="1" applyNumberFormat="1" applyFont="1"/>)";
    for (std::size_t id = first_own_format; const std::string& code : codes_) {
      formats += fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", id, code);
      styles += fmt::format(R"(<xf numFmtId="{}" fontId="0" applyNumberFormat="1"/>)", id++);
    }
    if (!formats.empty()) formats = fmt::format(R"(<numFmts count="{}">{}</numFmts>)", codes_.size(), formats);
    return fmt::format(
        R"({0}<styleSheet xmlns="{1}">{2}<fonts count="2"><font>{3}</font><font><b/>{3}</font></fonts>)"
        R"(<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/>)"
        R"(</fill></fills><borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>)"
        R"(<cellStyleXfs count="1"><xf numFmtId="0" fontId="0"/></cellStyleXfs><cellXfs count="{4}">{5}</cellXfs>)"
        R"(<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)",
        xml_declaration, sheet_namespace, formats, R"(<sz val="11"/><name val="Calibri"/>)",
        first_number_style + codes_.size(), styles);
  }

  /// The header stays in view, and the columns are wide enough not to show `###`.
  std::string head(std::size_t rows) const {
    TextBuffer out;
    fmt::format_to(fmt::appender(out),
                   R"({}<worksheet xmlns="{}"><dimension ref="A1:{}{}"/><sheetViews><sheetView workbookViewId="0">)"
                   R"(<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView>)"
                   R"(</sheetViews><cols>)",
                   xml_declaration, sheet_namespace, column_letters(columns_.size() - 1), rows + 1);
    for (std::size_t number = 0; const Column& column : columns_) {
      const Type type = column.field->type;
      const std::size_t usual = type.length > 0 ? type.length : type.kind == Kind::date ? 10 : 19;
      fmt::format_to(fmt::appender(out), R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", ++number,
                     std::min<std::size_t>(std::max(usual, column.field->name.size()), 50) + 3);
    }
    out.append("</cols><sheetData><row r=\"1\">"sv);
    for (const Column& column : columns_) append_text(out, column, column.field->name, heading);
    out.append("</row>"sv);
    return fmt::to_string(out);
  }

  void append(const Row& row, std::size_t number, TextBuffer& out) {
    row_number_ = fmt::to_string(number);
    fmt::format_to(fmt::appender(out), FMT_COMPILE(R"(<row r="{}">)"), row_number_);
    const std::size_t start = out.size();
    for (const Column& column : columns_) {
      const Datum value = read_field(*column.field, row);
      spelled_.clear();
      print_value(spelled_, value, column.field->type);
      if (!spelled_.empty()) append_cell(out, column, value, spelled_);
    }
    if (out.size() == start) append_text(out, columns_.front(), "", quoted_text);
    out.append("</row>"sv);
  }

 private:
  struct Column {
    const Field* field;
    std::size_t style;
    std::string letters;
  };

  void start_cell(TextBuffer& out, const Column& column, std::size_t style) const {
    fmt::format_to(fmt::appender(out), FMT_COMPILE(R"(<c r="{}{}" s="{}")"), column.letters, row_number_, style);
  }

  void append_cell(TextBuffer& out, const Column& column, Datum value, std::string_view spelled) const {
    const Type type = column.field->type;
    const auto append_number = [&](auto number) {
      start_cell(out, column, column.style);
      fmt::format_to(fmt::appender(out), FMT_COMPILE("{}><v>{}</v></c>"), type == bool_type ? R"( t="b")"sv : ""sv,
                     number);
    };
    if (type == bool_type) return append_number(value.integer());
    if (type.kind == Kind::real || (type.is_number() && significant_digits(spelled) <= digits_in_a_sheet)) {
      return append_number(spelled);
    }
    if (type.kind == Kind::date || type.kind == Kind::time || type.kind == Kind::timestamp) {
      if (const std::optional<double> serial = serial_of(value, type.kind)) return append_number(*serial);
    }
    if (spelled.size() > max_text_units && utf16_size(spelled) > max_text_units) {
      throw ProcessError("cannot write {}: {} in field {} is longer than the {} characters of a cell", file_,
                         shown_cell(spelled, 40), column.field->name, max_text_units);
    }
    // With the quote, it stays text even when someone edits the cell.
    append_text(out, column, spelled,
                needs_formula_guard(spelled) || without_blanks(spelled).empty() ? quoted_text : text);
  }

  void append_text(TextBuffer& out, const Column& column, std::string_view value, Style style) const {
    const bool has_outer_space = !value.empty() && (value.front() <= ' ' || value.back() <= ' ');
    start_cell(out, column, style);
    out.append(has_outer_space ? R"( t="inlineStr"><is><t xml:space="preserve">)"sv : R"( t="inlineStr"><is><t>)"sv);
    if (fits_xml(value) && !value.contains("_x") && !value.contains('\r')) {
      append_xml_text(out, value);
    } else {
      append_xml_text(out, hex_escaped_text(value));
    }
    out.append("</t></is></c>"sv);
  }

  const std::string& file_;
  std::vector<Column> columns_;
  std::vector<std::string> codes_;
  std::string row_number_ = "1";
  std::string spelled_;
};

}  // namespace

std::string write_sheet(const Schema& schema, const ReadableTable& table, const std::string& file,
                        const Workers& workers, const TextSink& out) {
  const std::size_t rows = table.row_count();
  const std::size_t columns = visible_fields(schema).size();
  if (rows >= max_sheet_rows || columns > max_sheet_columns) {
    throw ProcessError(
        "cannot write {}: a sheet holds {} rows below its header and {} columns, but the table has {} "
        "and {}; export a part of it, or to `csv(...)` or `parquet(...)`",
        file, max_sheet_rows - 1, max_sheet_columns, rows, columns);
  }
  SheetFormat format(schema, file);
  out(format.head(rows));
  TextBuffer pending;
  std::size_t number = 1;
  table.for_each([&](const Row& row) {
    format.append(row, ++number, pending);
    if (pending.size() < block_size) return;
    workers.stop_if_interrupted();
    out({pending.data(), pending.size()});
    pending.clear();
  });
  out(fmt::to_string(pending) + "</sheetData></worksheet>");
  return format.styles();
}

}  // namespace bwchain
