#include "cli/testing/coverage_report.h"

#include <fmt/ranges.h>

#include "runtime/io/literal_cells.h"
#include "runtime/process/reporter.h"

namespace bwchain::cli {
namespace {

struct Share {
  std::size_t reached = 0;
  std::size_t all = 0;

  std::string text() const { return all == 0 ? "" : fmt::format("{} of {}", grouped(reached), grouped(all)); }
};

struct Shares {
  Share rules;
  Share branches;

  void add(const Coverage::Place& place) {
    Share& share = place.is_rule ? rules : branches;
    share.reached += place.is_reached ? 1 : 0;
    ++share.all;
  }

  std::size_t reached() const { return rules.reached + branches.reached; }

  /// The share is rounded down, so that 100% means all.
  std::vector<std::string> row(std::string_view name, const std::string& line) const {
    return {literal_text(name), literal_text(line), rules.text(), branches.text(),
            fmt::format("{}%", 100 * reached() / (rules.all + branches.all))};
  }
};

}  // namespace

std::string coverage_report(const Coverage& coverage) {
  std::vector<std::vector<std::string>> table{{"coverage of", "at", "rules", "branches", "reached"}};
  std::string missed;
  Shares total;
  for (const auto& [position, unit] : coverage.units()) {
    if (unit.places.empty()) continue;
    Shares own;
    std::string own_missed;
    for (const auto& [where, place] : unit.places) {
      own.add(place);
      total.add(place);
      if (!place.is_reached && (!place.outer || place.outer->is_reached))
        own_missed += fmt::format("\n{}: {}", place.line, where.second);
    }
    table.push_back(own.row(unit.name, unit.line));
    missed += own.reached() > 0 ? own_missed : fmt::format("\n{}: {} never runs", unit.line, unit.name);
  }
  if (table.size() == 1) return "coverage: there is no transformation, filter or function";
  table.push_back(total.row("all", ""));
  return fmt::format("{}{}{}", fmt::join(aligned_lines(table), "\n"), missed.empty() ? "" : "\n", missed);
}

}  // namespace bwchain::cli
