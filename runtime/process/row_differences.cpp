#include "runtime/process/row_differences.h"

#include <fmt/ranges.h>

#include <ranges>

#include "runtime/io/literal_cells.h"
#include "runtime/process/reporter.h"

namespace bwchain {
namespace {

constexpr std::size_t most_of_a_kind = 20;

class Differences {
 public:
  Differences(const RowComparison& rows, std::span<const std::uint32_t> lines) : rows_(rows), lines_(lines) {
    Cells& header = table_.emplace_back(lines.empty() ? Cells{""} : Cells{"", "line"});
    for (const Field& column : rows.columns.fields()) header.push_back(literal_text(column.name));
  }

  std::string of_rows() {
    const std::vector<std::size_t> missing = rows_.missing();
    std::vector<std::size_t> differing;
    for (std::size_t row = 0; row < rows_.expected.size(); ++row) {
      const auto differs = [&](std::size_t column) { return rows_.differs(row, column); };
      if (rows_.partner(row) && std::ranges::any_of(std::views::iota(0UZ, rows_.columns.size()), differs))
        differing.push_back(row);
    }
    add_kind("missing", missing, [&](std::size_t row) { add("missing", row, rows_.expected[row]); });
    add_kind("surplus", rows_.surplus(), [&](std::size_t row) { add("surplus", std::nullopt, rows_.actual[row]); });
    add_kind("differing", differing, [&](std::size_t row) { add_differing(row); });
    if (const std::size_t same = rows_.expected.size() - missing.size() - differing.size(); same > 0)
      counts_.push_back(grouped(same) + " the same");
    return finish(differing.empty() ? "" : " (expected -> actual)");
  }

  std::string of_order(std::size_t first) {
    std::vector<std::size_t> expected_at(rows_.actual.size());
    for (std::size_t row = 0; row < expected_at.size(); ++row) expected_at[*rows_.partner(row)] = row;
    const std::size_t end = std::min(expected_at.size(), first + most_of_a_kind);
    for (std::size_t row = first; row < end; ++row) add("row " + grouped(row + 1), expected_at[row], rows_.actual[row]);
    if (end < expected_at.size()) left_out_.push_back(grouped(expected_at.size() - end) + " more");
    return finish(fmt::format("from row {} on, they come in this order", grouped(first + 1)));
  }

 private:
  using Cells = std::vector<std::string>;

  void add_kind(std::string_view kind, std::span<const std::size_t> rows,
                const std::function<void(std::size_t)>& show) {
    if (rows.empty()) return;
    counts_.push_back(fmt::format("{} {}", grouped(rows.size()), kind));
    std::ranges::for_each(rows | std::views::take(most_of_a_kind), show);
    if (rows.size() > most_of_a_kind)
      left_out_.push_back(fmt::format("{} more {}", grouped(rows.size() - most_of_a_kind), kind));
  }

  /// Gives the cells of the row's own columns.
  std::span<std::string> add(std::string label, std::optional<std::size_t> expected_row, const Row& row) {
    Cells& cells = table_.emplace_back(Cells{std::move(label)});
    if (!lines_.empty()) cells.push_back(expected_row ? std::to_string(lines_[*expected_row]) : "");
    for (const Field& column : rows_.columns.fields()) cells.push_back(literal_cell(column, row));
    return std::span(cells).last(rows_.columns.size());
  }

  void add_differing(std::size_t row) {
    const auto visible = [](const std::string& cell) { return cell.empty() ? "\"\"" : cell; };
    const std::span<std::string> cells = add("differing", row, rows_.expected[row]);
    for (std::size_t column = 0; column < cells.size(); ++column) {
      if (!rows_.differs(row, column)) continue;
      const std::string actual = literal_cell(rows_.columns[column], rows_.actual[*rows_.partner(row)]);
      cells[column] = fmt::format("{} -> {}", visible(cells[column]), visible(actual));
    }
  }

  std::string finish(std::string_view remark) const {
    std::string text =
        fmt::format("{}{}\n{}", fmt::join(counts_, ", "), remark, fmt::join(aligned_lines(table_), "\n"));
    return left_out_.empty() ? text : fmt::format("{}\nand {}", text, fmt::join(left_out_, ", "));
  }

  const RowComparison& rows_;
  std::span<const std::uint32_t> lines_;
  std::vector<Cells> table_;
  std::vector<std::string> counts_;
  std::vector<std::string> left_out_;
};

}  // namespace

std::string describe(const RowComparison& rows, std::span<const std::uint32_t> lines) {
  Differences differences(rows, lines);
  return rows.misplaced() ? differences.of_order(*rows.misplaced()) : differences.of_rows();
}

}  // namespace bwchain
