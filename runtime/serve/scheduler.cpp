#include "runtime/serve/scheduler.h"

#include <fmt/ranges.h>

#include <ranges>
#include <set>

#include "runtime/process/chain/timetable.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {
namespace {

using namespace std::chrono_literals;
using std::chrono::microseconds;

/// A clock that is set back by no more than this repeats no run. Further back, its old time counts as a mistake.
microseconds patience_of(const std::optional<Cron>& cron) {
  return !cron ? 0min : cron->is_for_every_hour() ? 1min : 180min;
}

std::string count_of(const Trigger& trigger, Outlook& outlook) {
  return std::to_string(outlook.event_count(trigger.chain ? event_after(trigger.chain->name) : trigger.text));
}

}  // namespace

std::vector<Mark> first_marks(const Program& program, Outlook& outlook, Timestamp now) {
  std::vector<Mark> marks;
  std::set<std::string, std::less<>> names;
  for (const Chain& chain : program.chains) {
    for (const Trigger& trigger : chain.schedule) {
      const std::string& name = *names.insert(mark_name(chain, trigger)).first;
      if (trigger.kind == Trigger::Kind::every || trigger.kind == Trigger::Kind::file || !outlook.mark(name).empty())
        continue;
      marks.push_back({name, trigger.kind == Trigger::Kind::cron ? mark_value(now) : count_of(trigger, outlook)});
    }
  }
  Mark list{"schedules", fmt::format("{}", fmt::join(names, "\n"))};
  const std::string earlier = outlook.mark(list.name);
  for (const auto name : std::views::split(earlier, '\n')) {
    if (!names.contains(std::string_view(name))) marks.push_back({std::string(std::string_view(name)), ""});
  }
  if (list.value != earlier) marks.push_back(std::move(list));
  return marks;
}

Scheduler::Scheduler(const Chain& chain, Outlook& outlook) : chain_(chain), outlook_(outlook) {
  for (const Trigger& trigger : chain.schedule) {
    Watch& watch = watches_.emplace_back(trigger, mark_name(chain, trigger));
    if (trigger.kind != Trigger::Kind::cron) continue;
    watch.cron = Cron::parse(trigger.text).value();
    watch.zone = &zone_of(trigger);
  }
}

Decision Scheduler::decide(Timestamp now) {
  decided_ = now;
  std::vector<std::pair<Watch*, Advance>> advances;
  std::vector<std::string> causes;
  for (Watch& watch : watches_) {
    if (!watch.mark) {
      watch.mark = outlook_.mark(watch.mark_name);
      watch.from = Timestamp::initial;
      watch.known_files = nullptr;
    }
    const Trigger::Kind kind = watch.trigger.kind;
    std::optional<Advance> advance = kind == Trigger::Kind::cron || kind == Trigger::Kind::every
                                         ? look_at_clock(watch, now)
                                     : kind == Trigger::Kind::file ? look_at_files(watch)
                                                                   : look_at_event(watch);
    if (!advance) continue;
    if (!advance->cause.empty()) causes.push_back(advance->cause);
    advances.emplace_back(&watch, *std::move(advance));
  }

  Decision decision;
  if (!causes.empty() && !outlook_.is_under_way(chain_)) {
    decision.action = Decision::Action::start;
  } else if (!causes.empty() && chain_.skips_overlap) {
    decision.action = Decision::Action::skip;
  }
  if (decision.action != Decision::Action::none) decision.trigger = fmt::format("{}", fmt::join(causes, "; "));
  for (auto& [watch, advance] : advances) {
    if (decision.action == Decision::Action::none && !advance.cause.empty()) continue;
    decision.marks.push_back({watch->mark_name, std::move(advance.mark)});
    watch->mark.reset();
  }
  return decision;
}

std::optional<Timestamp> Scheduler::wakes_at() const {
  std::optional<Timestamp> earliest;
  for (const Watch& watch : watches_) {
    if (watch.next > decided_ && (!earliest || watch.next < earliest)) earliest = watch.next;
  }
  return earliest;
}

void Scheduler::count_from(Watch& watch, Timestamp time) {
  watch.from = time;
  watch.next = watch.cron ? watch.cron->next(time, *watch.zone)
                          : Timestamp{std::to_underlying(time) + watch.trigger.interval.count()};
}

std::optional<Scheduler::Advance> Scheduler::look_at_clock(Watch& watch, Timestamp now) {
  const Trigger& trigger = watch.trigger;
  if (watch.mark->empty()) return Advance{mark_value(now), watch.cron ? "" : format_as(trigger)};
  // A clock that was set back is not written down, so that nothing looks missed if it is set right again.
  const Timestamp reached = time_in_mark(*watch.mark);
  if (watch.from == Timestamp::initial || (watch.from < reached && reached <= now)) count_from(watch, reached);
  if (between(now, watch.from) > patience_of(watch.cron)) count_from(watch, now);
  if (!watch.next || now < *watch.next) return std::nullopt;

  std::optional<Timestamp> due = watch.next;
  if (trigger.is_working_day) {
    // Holidays are looked up only when their day has come, since they may change until then.
    due = watch.cron->next(
        watch.from, *watch.zone, [&](Date date) { return outlook_.is_working_day(trigger, date); }, now);
    if (!due) {
      count_from(watch, now);
      return std::nullopt;
    }
  }
  const microseconds delay = between(*due, now);
  const bool keeps_rhythm = !watch.cron && delay < std::min<microseconds>(trigger.interval / 2, 1min);
  return Advance{mark_value(keeps_rhythm ? *due : now), format_as(trigger) + (delay > 1min ? ", made up" : "")};
}

std::optional<Scheduler::Advance> Scheduler::look_at_event(const Watch& watch) {
  std::string count = count_of(watch.trigger, outlook_);
  if (count == *watch.mark) return std::nullopt;
  return Advance{std::move(count), watch.mark->empty() ? "" : format_as(watch.trigger)};
}

/// The mark has the stamps of the files that have been taken and are still there.
std::optional<Scheduler::Advance> Scheduler::look_at_files(Watch& watch) {
  const SeenFiles files = outlook_.files(watch.trigger);
  if (!files || files == watch.known_files) return std::nullopt;
  std::set<std::string_view> taken;
  for (const auto stamp : std::views::split(*watch.mark, ' ')) taken.emplace(stamp);

  Advance advance;
  std::size_t arrived = 0;
  for (const SeenFile& file : *files) {
    const std::string stamp = fmt::format("{:x}", file.stamp);
    const bool is_new = !taken.contains(stamp);
    if (is_new && !file.is_complete) continue;
    advance.mark += stamp + ' ';
    if (is_new && ++arrived == 1) advance.cause = "file " + file.name;
  }
  if (arrived > 1) advance.cause += fmt::format(" and {} more", grouped(arrived - 1));
  if (advance.mark != *watch.mark) return advance;
  watch.known_files = files;
  return std::nullopt;
}

}  // namespace bwchain
