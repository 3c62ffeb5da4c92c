#include "runtime/chain/history.h"

#include <ranges>

#include "compiler/program/program.h"
#include "runtime/table/local_table.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

Datum datum_of(Timestamp time) { return Datum::of_number(std::to_underlying(time)); }

Datum milliseconds_of(const auto& record) {
  constexpr std::int64_t microseconds_each = 1000;
  return Datum::of_number(std::max<std::int64_t>(between(record.started, record.ended).count(), 0) / microseconds_each);
}

}  // namespace

std::shared_ptr<const ReadableTable> open_history(const Table& table, const Journal& journal) {
  const auto rows = std::make_shared<LocalTable>();
  const auto text = Datum::of_text;
  const std::vector<RunRecord> runs = journal.runs(table.chain->name, std::numeric_limits<std::int64_t>::max());
  for (const RunRecord& run : runs | std::views::reverse) {
    const Datum number = Datum::of_number(run.number);
    if (table.facet == Table::Facet::runs) {
      rows->add_values(table.schema, std::array{number, text(format_as(run.status)), text(run.trigger),
                                                datum_of(run.started), milliseconds_of(run), text(run.message)});
    } else if (table.facet == Table::Facet::steps) {
      for (const StepRecord& step : journal.steps(run)) {
        rows->add_values(table.schema, std::array{number, text(step.step), text(format_as(step.status)),
                                                  Datum::of_number(step.attempts), datum_of(step.started),
                                                  milliseconds_of(step), text(step.message)});
      }
    } else {
      for (const LogLine& line : journal.log(run.number))
        rows->add_values(table.schema,
                         std::array{number, text(line.step), datum_of(line.time), text(line.level), text(line.text)});
    }
  }
  return rows;
}

}  // namespace bwchain
