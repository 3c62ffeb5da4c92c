#include "runtime/io/csv/csv_totals.h"

#include <cmath>
#include <ranges>

#include "compiler/source/characters.h"
#include "runtime/io/plain_cells.h"

namespace bwchain {
namespace {

constexpr std::uint32_t longest_totals_row = 64 << 10;

bool is_totals_label(std::string_view cell) {
  static constexpr auto labels = std::to_array<std::string_view>(
      {"total", "totals", "grand total", "overall result", "result", "sum", "summe", "gesamt", "gesamtsumme",
       "gesamtergebnis", "ergebnis", "insgesamt", "total général", "total general", "totale", "totaal"});
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return is_total_mark(cell) || std::ranges::contains(labels, lower_case(without_blanks(cell)));
}

/// Whether a column adds up to its last number, if its decimal mark is this one.
class ColumnSum {
 public:
  ColumnSum(std::uint32_t column, DecimalMark mark, Decimal total)
      : column_(column),
        mark_(mark),
        last_place_(total.scale == 0 ? 0 : std::pow(10.0L, -total.scale)),
        total_(static_cast<long double>(total.coefficient) * std::pow(10.0L, -total.scale)) {}

  std::uint32_t column() const { return column_; }
  std::size_t terms() const { return terms_; }

  /// False if the cell is no number.
  bool add(std::string_view cell) {
    constexpr std::size_t scale = 6;
    if (cell.empty()) return true;
    long double term = 0;
    if (std::int64_t number = 0; read_plain_decimal(cell, mark_, small_power_of_ten(12), scale, number)) {
      term = static_cast<long double>(number) / static_cast<long double>(small_power_of_ten(scale));
    } else if (const Outcome<double> real = parse_real(cell, mark_)) {
      term = *real;
    } else {
      return false;
    }
    sum_ += term;
    terms_ += term != 0;
    return true;
  }

  /// A spreadsheet saves its numbers as rounded for display, so their sum may be off in the last place.
  bool is_total_times(int times, bool may_be_rounded) const {
    const long double rounding = may_be_rounded ? last_place_ * std::sqrt(static_cast<long double>(terms_)) : 0;
    return terms_ > 0 && std::abs(sum_ - times * total_) <= rounding + std::abs(total_) * 1e-14L;
  }

 private:
  std::uint32_t column_;
  DecimalMark mark_;
  long double last_place_;
  long double total_;
  long double sum_ = 0;
  std::size_t terms_ = 0;
};

class TotalsSearch {
 public:
  TotalsSearch(const File& file, const CsvLayout& layout)
      : file_(file), layout_(layout), chunk_(file, layout.dialect) {}

  std::uint64_t end_of_data(const Workers& workers) {
    if (!find_last_row() || !may_be_totals()) return file_.size();
    const std::uint64_t line = add_up(workers);
    const auto refuse = [&](std::string_view cause) {
      throw ProcessError("{}, line {}: {} {}", file_.name(), line, shown_, cause);
    };
    if (line == 0) return file_.size();
    if (is_labelled_ && adds_up(1, 2) && each_column_adds_up()) return offset_;
    if (is_labelled_ && (adds_up(2, 3) || adds_up(3, 4))) {
      refuse("looks like a total, with subtotals among the rows above; save the file without them");
    }
    if (adds_up(1, is_labelled_ ? 1 : 3) || (is_labelled_ && !lacked_columns_.empty())) {
      refuse("looks like the total of the rows above; remove it, or move it up if it is data");
    }
    return file_.size();
  }

 private:
  bool adds_up(int times, std::size_t fewest_terms) const {
    return std::ranges::any_of(sums_, [&](const ColumnSum& sum) {
      return sum.terms() >= fewest_terms && sum.is_total_times(times, is_labelled_);
    });
  }

  bool each_column_adds_up() const {
    const auto in_one_column = [](const ColumnSum& a, const ColumnSum& b) { return a.column() == b.column(); };
    return std::ranges::all_of(sums_ | std::views::chunk_by(in_one_column), [](auto with_each_mark) {
      return std::ranges::any_of(with_each_mark, [](const ColumnSum& sum) { return sum.is_total_times(1, true); });
    });
  }

  bool find_last_row() {
    const std::uint64_t size = file_.size();
    const std::uint64_t begin = std::max(layout_.data_start, size - std::min<std::uint64_t>(size, longest_totals_row));
    if (begin >= size) return false;
    const std::string tail = file_.read(begin, size - begin);
    const std::size_t last_digit = tail.find_last_of("0123456789");
    const std::size_t line_end = tail.rfind(layout_.dialect.line_end, last_digit);
    if (last_digit == std::string::npos || line_end == std::string::npos) return false;
    offset_ = begin + line_end + 1;
    chunk_.load(offset_, longest_totals_row);
    chunk_.index_from(offset_);
    const auto is_data = [&](std::size_t row) {
      return layout_.role_of(chunk_.row(row), chunk_) == CsvLayout::Role::data;
    };
    return chunk_.is_complete() && chunk_.row_count() > 0 && is_data(0) &&
           std::ranges::none_of(std::views::iota(std::size_t{1}, chunk_.row_count()), is_data) &&
           !find_bad_bytes(chunk_.text());
  }

  /// It has a label before its numbers, or lacks the first cell, which all other rows must then have.
  bool may_be_totals() {
    const std::vector<std::string> cells = chunk_.cells(chunk_.row(0));
    const auto first = std::ranges::find_if_not(cells, &std::string::empty);
    if (first == cells.end()) return false;
    is_labelled_ = is_totals_label(*first);
    if (!is_labelled_ && first - cells.begin() <= first_column()) return false;
    shown_ = shown_cell(chunk_.row(0).line());
    for (std::uint32_t column = 0; column < cells.size(); ++column) {
      if (cells[column].empty()) {
        lacked_columns_.push_back(column);
        continue;
      }
      for (const DecimalMark mark : {DecimalMark::point, DecimalMark::comma}) {
        const Outcome<Decimal> total = parse_decimal(cells[column], mark);
        if (total && total->coefficient != 0) sums_.emplace_back(column, mark, *total);
      }
    }
    return !sums_.empty();
  }

  std::uint32_t first_column() const { return layout_.is_list ? 1 : 0; }

  /// Gives the line of the last row, or zero as soon as that proves to be data.
  std::uint64_t add_up(const Workers& workers) {
    const auto ends_search = [&](const CsvRow& row) {
      if (chunk_.offset_of(row) >= offset_) return true;
      if (layout_.role_of(row, chunk_) != CsvLayout::Role::data) return false;
      std::erase_if(lacked_columns_, [&](std::uint32_t column) { return chunk_.cell(row, column).empty(); });
      if (!is_labelled_ && !std::ranges::contains(lacked_columns_, first_column())) return true;
      for (auto sum = sums_.begin(); sum != sums_.end();) {
        sum = sum->add(without_blanks(chunk_.cell(row, sum->column()))) ? sum + 1 : sums_.erase(sum);
      }
      return sums_.empty();
    };
    bool is_last_row = false;
    const std::uint64_t line = layout_.find_row(chunk_, workers, [&](const CsvRow& row) {
      is_last_row = chunk_.offset_of(row) == offset_;
      return ends_search(row);
    });
    return is_last_row ? line : 0;
  }

  const File& file_;
  const CsvLayout& layout_;
  CsvChunk chunk_;
  std::uint64_t offset_ = 0;
  bool is_labelled_ = false;
  std::string shown_;
  std::vector<ColumnSum> sums_;
  std::vector<std::uint32_t> lacked_columns_;  ///< Empty in the last row, and in no other.
};

}  // namespace

std::uint64_t end_of_data(const File& file, const CsvLayout& layout, const Workers& workers) {
  return TotalsSearch(file, layout).end_of_data(workers);
}

}  // namespace bwchain
