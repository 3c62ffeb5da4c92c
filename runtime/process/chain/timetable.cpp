#include "runtime/process/chain/timetable.h"

#include <fmt/ranges.h>

#include "compiler/program/cron.h"
#include "runtime/chain/journal.h"
#include "runtime/chain/marks.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

const Schema chain_columns({{.name = "chain", .type = string_type},
                            {.name = "run", .type = int_type},
                            {.name = "status", .type = string_type},
                            {.name = "started", .type = timestamp_type},
                            {.name = "seconds", .type = Type::fixed(15, 3)},
                            {.name = "next_run", .type = timestamp_type},
                            {.name = "schedule", .type = string_type},
                            {.name = "failure", .type = string_type}});

std::optional<Timestamp> next_time(Run& run, const Chain& chain, const Trigger& trigger) {
  const Timestamp now = run.clock.now();
  const std::string mark = read_mark(run.warehouse, mark_name(chain, trigger));
  const Timestamp from = mark.empty() ? now : std::min(time_in_mark(mark), now);
  if (trigger.kind == Trigger::Kind::every)
    return mark.empty() ? now : Timestamp{std::to_underlying(from) + trigger.interval.count()};
  const Cron cron = Cron::parse(trigger.text).value();
  if (!trigger.is_working_day) return cron.next(from, zone_of(trigger));
  // Each day costs a lookup, and no calendar is kept further ahead.
  const Timestamp in_two_years{std::to_underlying(now) + microseconds_per_day * 2 * 366};
  return cron.next(from, zone_of(trigger), [&](Date date) { return is_working_day(run, trigger, date); }, in_two_years);
}

Datum to_the_second(Timestamp time) {
  return Datum::of_number(std::to_underlying(time) - std::to_underlying(time) % microseconds_per_second);
}

}  // namespace

std::string format_as(const Trigger& trigger) {
  constexpr std::string_view names[] = {"cron", "every", "event", "file", "after"};
  return fmt::format("{} {}{}{}{}", names[std::to_underlying(trigger.kind)],
                     trigger.chain ? trigger.chain->name : trigger.text, trigger.zone.empty() ? "" : " ", trigger.zone,
                     trigger.is_working_day ? " on workdays" : "");
}

std::string mark_name(const Chain& chain, const Trigger& trigger) {
  return fmt::format("schedule of {}: {}", chain.name, trigger);
}

std::string mark_value(Timestamp time) { return std::to_string(std::to_underlying(time)); }
Timestamp time_in_mark(const std::string& value) { return Timestamp{std::stoll(value)}; }

const std::chrono::time_zone& zone_of(const Trigger& cron) {
  const Outcome<const std::chrono::time_zone*> zone = zone_named(cron.zone);
  if (!zone) throw ProcessError("{}: {}", cron.span.place(), zone.error());
  return **zone;
}

bool is_working_day(Run& run, const Trigger& trigger, Date date) {
  Run on_that_day = run;
  on_that_day.kernels.today = date;
  const Arguments none;
  return Step(on_that_day, none, {}).evaluator.value(*trigger.is_working_day).number != 0;
}

std::optional<Timestamp> next_run(Run& run, const Chain& chain) {
  std::optional<Timestamp> earliest;
  for (const Trigger& trigger : chain.schedule) {
    if (trigger.kind != Trigger::Kind::cron && trigger.kind != Trigger::Kind::every) continue;
    const std::optional<Timestamp> time = next_time(run, chain, trigger);
    if (time && (!earliest || time < earliest)) earliest = time;
  }
  return earliest;
}

void report_chains(Run& run) {
  constexpr std::int64_t microseconds_per_millisecond = 1000;
  const auto text = Datum::of_text;
  LocalTable table;
  bool has_schedule = false;
  for (const Chain& chain : run.program.chains) {
    const std::vector<RunRecord> runs = Journal(run.warehouse).runs(chain.name, 1);
    const RunRecord last = runs.empty() ? RunRecord{.status = RunStatus::not_run} : runs.front();
    const Timestamp ended = last.status == RunStatus::running ? run.clock.now() : last.ended;
    const std::int64_t length = std::max<std::int64_t>(between(last.started, ended).count(), 0);
    const std::string schedule = fmt::format("{}", fmt::join(chain.schedule, "; "));
    has_schedule |= !schedule.empty();
    table.add_values(chain_columns,
                     std::array{text(chain.name), Datum::of_number(last.number), text(format_as(last.status)),
                                to_the_second(last.started), Datum::of_number(length / microseconds_per_millisecond),
                                to_the_second(next_run(run, chain).value_or(Timestamp::initial)), text(schedule),
                                text(std::string_view(last.message).substr(0, last.message.find('\n')))});
  }
  run.reporter.result(chain_columns, table, run.kernels.workers);
  if (has_schedule && !run.warehouse.is_locked(std::string(server_lock)))
    run.reporter.note("no `bwchain serve` is running on this warehouse, so no schedule will start a run");
}

}  // namespace bwchain
