#include "runtime/io/csv/csv_writer.h"

#include <algorithm>
#include <bit>

#include "compiler/program/values.h"
#include "runtime/io/file_options.h"
#include "runtime/io/formula_guard.h"
#include "runtime/io/plain_cells.h"
#include "runtime/io/row_text.h"
#include "runtime/io/transcoder.h"

namespace bwchain {
namespace {

/// More than any value takes that is not text.
constexpr std::size_t longest_number = 400;

/// The characters of a number below 100,000,000 with leading zeros, worked out side by side in one word.
std::uint64_t eight_digits(std::uint64_t number) {
  const std::uint64_t fours = number / 10'000 | (number % 10'000) << 32;
  const std::uint64_t hundreds = (fours * 10'486 >> 20) & 0x0000'007F'0000'007F;
  const std::uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
  const std::uint64_t tens = (twos * 103 >> 10) & 0x000F'000F'000F'000F;
  return tens | (twos - 10 * tens) << 8 | 0x3030'3030'3030'3030;
}

/// Writes `number` with leading zeros as `count` digits, at least one, and up to seven bytes past them.
[[gnu::always_inline]] inline char* write_digits(std::uint64_t number, int count, char* to) {
  for (int below = (count - 1) / 8 * 8; below > 0; below -= 8) {
    store(to, eight_digits(number / small_power_of_ten(below)) >> 8 * (below + 8 - count));
    number %= small_power_of_ten(below);
    to += count - below;
    count = below;
  }
  store(to, eight_digits(number) >> 8 * (8 - count));
  return to + count;
}

/// With no loop, whose end would be mispredicted: 1233 / 4096 is just below the logarithm of two.
int digits_in(std::uint64_t number) {
  const int at_least = std::bit_width(number | 1) * 1233 >> 12;
  return at_least + ((number | 1) >= small_power_of_ten(at_least));
}

class CsvFormat {
 public:
  CsvFormat(const Schema& schema, const FileOptions& options)
      : fields_(visible_fields(schema)),
        separator_(options.separator.empty() ? ',' : options.separator.front()),
        decimal_mark_(options.decimal.empty() ? '.' : options.decimal.front()),
        date_pattern_(options.date.empty() ? "YYYY-MM-DD" : date_pattern(options)),
        guard_(options.guard),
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
        end = write_field(*field, row, end, printed);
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

  [[gnu::flatten]] char* write_field(const Field& field, const Row& row, char* to, std::string& printed) const {
    const Type type = field.type;
    if (type.is_text()) return write_text(read_field(field, row.record).text(), to);
    const bool is_exact = type.kind == Kind::numc || type.kind == Kind::integer || type.kind == Kind::fixed;
    char* end = nullptr;
    if (field.is_stored() && field.width <= sizeof(std::int64_t) && (is_exact || type.kind == Kind::date)) {
      const char* const at = row.record + part_offset(field, row.record) + field.offset;
      const auto number = static_cast<std::int64_t>(load_number(at, field.width));
      end = is_exact ? write_exact(number, type, to) : write_date(static_cast<Date>(number), to);
    } else {
      end = write_printed(read_field(field, row), type, to, printed);
    }
    if (numbers_may_need_quotes_ && std::find(to, end, separator_) != end) {
      printed.assign(to, end);
      return write_quoted(printed, false, to);
    }
    return end;
  }

  [[gnu::noinline]] char* write_printed(Datum value, Type type, char* to, std::string& printed) const {
    printed.clear();
    print_value(printed, value, type);
    if (type.is_number()) std::ranges::replace(printed, '.', decimal_mark_);
    return std::ranges::copy(printed, to).out;
  }

  char* write_exact(std::int64_t number, Type type, char* to) const {
    if (type.kind == Kind::numc) return write_digits(number, type.length, to);
    *to = '-';
    const std::uint64_t magnitude = number < 0 ? -static_cast<std::uint64_t>(number) : number;
    const std::uint64_t whole = magnitude / small_power_of_ten(type.scale);
    to = write_digits(whole, digits_in(whole), to + (number < 0));
    if (type.scale == 0) return to;
    *to = decimal_mark_;
    return write_digits(magnitude - whole * small_power_of_ten(type.scale), type.scale, to + 1);
  }

  char* write_date(Date date, char* to) const {
    if (date == Date::initial) return to;
    const std::uint64_t digits = eight_digits(to_yyyymmdd(date));
    std::memset(to, date_separator_, sizeof digits);
    store(to + year_at_, static_cast<std::uint32_t>(digits));
    store(to + month_at_, static_cast<std::uint16_t>(digits >> 32));
    store(to + day_at_, static_cast<std::uint16_t>(digits >> 48));
    return to + date_pattern_.size();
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
  char date_separator_ = date_pattern_[month_at_ + 2];
  bool guard_;
  bool numbers_may_need_quotes_;
  std::array<bool, 256> needs_quotes_{};
  std::string header_;
};

}  // namespace

void write_csv(const Schema& schema, const ReadableTable& table, const FileOptions& options, const Workers& workers,
               const TextSink& out) {
  const CsvFormat format(schema, options);
  if (options.header) out(format.header() + '\n');
  write_rows(table, workers, std::bind_front(&CsvFormat::append, &format), out);
}

void write_csv(const Schema& schema, const ReadableTable& table, const FileOptions& options, const Workers& workers,
               PendingFile& out) {
  std::optional<Transcoder> transcoder;
  if (!is_utf8_encoding(options.encoding)) transcoder.emplace(utf8_encoding, options.encoding);
  std::string encoded;
  write_csv(schema, table, options, workers, [&](std::string_view text) {
    if (!transcoder) return out.append(text);
    encoded.clear();
    if (!transcoder->convert(text, encoded)) {
      throw ProcessError("cannot write {}: {} lacks the first character of {}; choose another `encoding:`", out.name(),
                         options.encoding, shown_cell(text.substr(0, text.find('\n')), 40));
    }
    out.append(encoded);
  });
}

}  // namespace bwchain
