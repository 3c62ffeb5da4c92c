#include "runtime/io/csv_writer.h"

#include <algorithm>

#include "compiler/program/values.h"
#include "runtime/io/csv_options.h"
#include "runtime/io/formula_guard.h"
#include "runtime/io/row_text.h"

namespace bwchain {
namespace {

/// More than any value takes that is not text.
constexpr std::size_t longest_number = 400;

/// Writes the last `count` digits of `number`, and returns the others.
std::uint64_t write_digits(std::uint64_t number, char* to, int count) {
  while (count > 0) {
    to[--count] = static_cast<char>('0' + number % 10);
    number /= 10;
  }
  return number;
}

class CsvFormat {
 public:
  CsvFormat(const Schema& schema, const CsvOptions& options, bool guard)
      : fields_(visible_fields(schema)),
        separator_(options.separator.empty() ? ',' : options.separator.front()),
        decimal_mark_(options.decimal.empty() ? '.' : options.decimal.front()),
        date_pattern_(options.date.empty() ? "YYYY-MM-DD" : date_pattern(options)),
        guard_(guard),
        numbers_may_need_quotes_(separator_ == decimal_mark_ || !std::string_view(",;\t|").contains(separator_)) {
    for (const char c : {separator_, '"', '\n', '\r'}) needs_quotes_[static_cast<unsigned char>(c)] = true;
    for (const Field* field : fields_) {
      std::string cell(room_for(field->name.size()), '\0');
      header_.append(cell.data(), write_text(field->name, cell.data()));
      if (field != fields_.back()) header_ += separator_;
    }
  }

  const std::string& header() const { return header_; }

  void append(std::span<const Row> rows, TextBuffer& text) const {
    std::string printed;
    for (const Row& row : rows) {
      const std::size_t before = text.size();
      const std::size_t stored = row.record ? record_size(row.record) : 0;
      text.resize(before + room_for(stored) + fields_.size() * longest_number);
      char* const start = text.data() + before;
      char* end = start;
      for (const Field* field : fields_) {
        end = write_value(read_field(*field, row), field->type, end, printed);
        *end++ = separator_;
      }
      if (end != start) --end;
      if (looks_like_no_record({start, end})) [[unlikely]] {
        end = quote_first_cell(start, end);
      }
      *end++ = '\n';
      text.resize(end - text.data());
    }
  }

 private:
  /// For a text that is all quotes, with a guard.
  static std::size_t room_for(std::size_t text_size) { return 2 * text_size + 4; }

  /// A reader skips empty rows and repeated headers.
  bool looks_like_no_record(std::string_view line) const {
    return line.size() < fields_.size() || (fields_.size() > 1 && line == header_ && !line.starts_with('"'));
  }

  char* quote_first_cell(char* start, char* end) const {
    const std::string_view line(start, end);
    const std::size_t size = std::min(line.find(separator_), line.size());
    return std::ranges::copy(fmt::format("\"{}\"{}", line.substr(0, size), line.substr(size)), start).out;
  }

  char* write_value(Datum value, Type type, char* to, std::string& printed) const {
    if (type.is_text()) return write_text(value.text(), to);
    const bool is_exact = type.kind == Kind::numc || type.kind == Kind::integer || type.kind == Kind::fixed;
    char* end = nullptr;
    if (is_exact && type.width() <= sizeof(std::int64_t)) {
      end = write_exact(value.integer(), type, to);
    } else if (type.kind == Kind::date) {
      end = write_date(static_cast<Date>(value.integer()), to);
    } else {
      printed.clear();
      print_value(printed, value, type);
      if (type.is_number()) std::ranges::replace(printed, '.', decimal_mark_);
      end = std::ranges::copy(printed, to).out;
    }
    if (numbers_may_need_quotes_ && std::find(to, end, separator_) != end) {
      return write_quoted(std::string(to, end), false, to);
    }
    return end;
  }

  char* write_exact(std::int64_t number, Type type, char* to) const {
    *to = '-';
    to += number < 0;
    std::uint64_t magnitude = number < 0 ? -static_cast<std::uint64_t>(number) : number;
    int whole_digits = type.kind == Kind::numc ? type.length : 1;
    while (magnitude >= static_cast<std::uint64_t>(powers_of_ten[whole_digits + type.scale])) ++whole_digits;
    magnitude = write_digits(magnitude, to + whole_digits + 1, type.scale);
    write_digits(magnitude, to, whole_digits);
    to[whole_digits] = decimal_mark_;
    return to + whole_digits + (type.scale > 0) + type.scale;
  }

  char* write_date(Date date, char* to) const {
    if (date == Date::initial) return to;
    const CivilDate civil = to_civil(date);
    char* const end = std::ranges::copy(date_pattern_, to).out;
    write_digits(civil.year, to + year_at_, 4);
    write_digits(civil.month, to + month_at_, 2);
    write_digits(civil.day, to + day_at_, 2);
    return end;
  }

  char* write_text(std::string_view text, char* to) const {
    if (text.empty()) return to;
    const bool is_guarded = guard_ && needs_formula_guard(text);
    // Unquoted, a reader would drop outer blanks, and take the others for marks of a file's start and end.
    bool is_quoted = is_cell_blank(text.front()) || is_cell_blank(text.back()) || text.starts_with("\uFEFF") ||
                     text.back() == '\x1A';
    *to = formula_guard;
    char* end = to + is_guarded;
    for (const char c : text) {
      is_quoted |= needs_quotes_[static_cast<unsigned char>(c)];
      *end++ = c;
    }
    return is_quoted ? write_quoted(text, is_guarded, to) : end;
  }

  static char* write_quoted(std::string_view text, bool is_guarded, char* to) {
    *to++ = '"';
    if (is_guarded) *to++ = formula_guard;
    for (const char c : text) {
      if (c == '"') *to++ = '"';
      *to++ = c;
    }
    *to++ = '"';
    return to;
  }

  std::vector<const Field*> fields_;
  char separator_;
  char decimal_mark_;
  std::string date_pattern_;
  std::size_t year_at_ = date_pattern_.find('Y');
  std::size_t month_at_ = date_pattern_.find('M');
  std::size_t day_at_ = date_pattern_.find('D');
  bool guard_;
  bool numbers_may_need_quotes_;
  std::array<bool, 256> needs_quotes_{};
  std::string header_;
};

}  // namespace

void write_csv(const Schema& schema, const ReadableTable& table, const CsvOptions& options, bool guard,
               const Workers& workers, const TextSink& out) {
  const CsvFormat format(schema, options, guard);
  if (options.header) out(format.header() + '\n');
  write_rows(table, workers, std::bind_front(&CsvFormat::append, &format), out);
}

}  // namespace bwchain
