#include "compiler/check/schedules.h"

#include <fmt/ranges.h>

#include "compiler/check/expressions.h"
#include "compiler/check/names.h"
#include "compiler/check/options.h"
#include "compiler/program/cron.h"
#include "compiler/program/duration.h"
#include "compiler/program/keywords.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

const TriggerEntry& entry_for(Script& script, const ast::Expression& call) {
  std::vector<std::string> names;
  std::vector<std::string> forms;
  for (const TriggerEntry& entry : triggers()) {
    if (call.kind == Syntax::call && call.text == entry.name) return entry;
    names.emplace_back(entry.name);
    forms.push_back(fmt::format("`{}`", entry.form));
  }
  const std::string takes = fmt::format("takes one or a list of {}", fmt::join(forms, ", "));
  throw Refusal(script.report(call.span, mistakes::bad_setting, "schedule", takes).suggest(call.text, names));
}

class TriggerCheck {
 public:
  TriggerCheck(const Scope& scope, const ast::Expression& call)
      : scope_(scope), script_(scope.script), call_(call), entry_(entry_for(script_, call)) {}

  Trigger run() {
    const auto is_unnamed = [](const ast::Expression& argument) { return !argument.label; };
    if (std::ranges::count_if(call_.operands, is_unnamed) != 1)
      script_.refuse(call_.span, mistakes::bad_statement, entry_.name, entry_.form);
    const ast::Expression& argument = *std::ranges::find_if(call_.operands, is_unnamed);
    const std::string owner = fmt::format("`{}`", entry_.name);
    const OptionSet known{owner, entry_.options};
    const Options options(scope_, call_.operands, known, "argument");

    Trigger trigger{.kind = entry_.kind, .span = call_.span};
    if (trigger.kind != Trigger::Kind::after) trigger.text = text_of(argument);
    switch (trigger.kind) {
      case Trigger::Kind::cron: check_cron(trigger, argument, options); break;
      case Trigger::Kind::every: trigger.interval = interval_in(trigger.text, argument.span); break;
      case Trigger::Kind::event:
        if (constexpr std::size_t longest = 200; trigger.text.size() > longest)
          refuse(argument.span, fmt::format("takes a name of at most {} bytes", longest));
        break;
      case Trigger::Kind::file: break;
      case Trigger::Kind::after: trigger.chain = &chain_named(argument); break;
    }
    return trigger;
  }

 private:
  [[noreturn]] void refuse(Span span, std::string_view why) const {
    script_.refuse(span, mistakes::bad_arguments, entry_.name, why);
  }

  Datum constant_of(const ir::Function& kernel) const {
    if (!kernel.constant) refuse(kernel.span, "takes literals, or parameters and constants that are");
    return *kernel.constant;
  }

  std::string text_of(const ast::Expression& argument) const {
    const std::string_view text = constant_of(value_kernel(scope_, argument, string_type)).text();
    if (text.empty()) refuse(argument.span, "cannot take an empty text");
    return std::string(text);
  }

  std::chrono::microseconds interval_in(std::string_view text, Span span) const {
    const Outcome<std::chrono::microseconds> interval = parse_duration(text);
    if (!interval) refuse(span, interval.error());
    if (interval->count() == 0) refuse(span, "takes an interval that is longer than zero");
    if (*interval > std::chrono::years(100)) refuse(span, "takes an interval of at most 100 years");
    return *interval;
  }

  const Chain& chain_named(const ast::Expression& name) const {
    if (name.kind != Syntax::name) script_.refuse(name.span, mistakes::bad_statement, entry_.name, entry_.form);
    const Declared& declared = declared_as(script_, name, "chain");
    if (!declared.chain)
      script_.refuse(name.span, mistakes::wrong_object, "`after`", "a chain", name.text, describe(declared));
    return *declared.chain;
  }

  void check_cron(Trigger& trigger, const ast::Expression& line, const Options& options) const {
    const Outcome<Cron> cron = Cron::parse(trigger.text);
    if (!cron) refuse(line.span, cron.error());
    if (const ast::Expression* zone = options.find("zone")) {
      trigger.zone = text_of(*zone);
      if (!zone_named(trigger.zone)) refuse_zone(trigger.zone, zone->span);
    }
    if (const ast::Expression* workdays = options.find("workdays")) trigger.is_working_day = day_test(*workdays);
    if (trigger.is_working_day && !has_calendars() && cron->is_only_for_weekends())
      refuse(line.span, "never fires: it is for weekends, and `workdays` leaves those out");
  }

  [[noreturn]] void refuse_zone(std::string_view name, Span span) const {
    std::vector<std::string> known;
    for (const std::chrono::time_zone& zone : std::chrono::get_tzdb().zones) known.emplace_back(zone.name());
    Diagnostic& diagnostic = script_.report(span, mistakes::unknown_object, "time zone", name).suggest(name, known);
    if (diagnostic.cures.empty()) diagnostic.cure("use a name of the IANA database, such as Europe/Berlin");
    throw Refusal(diagnostic);
  }

  bool has_calendars() const { return script_.library_functions.contains("is_working_day"); }

  const ir::Function* day_test(const ast::Expression& workdays) const {
    const ir::Function& given = value_kernel(scope_, workdays);
    const bool is_flag = given.variables[ir::result_variable].schema->fields().front().type == bool_type;
    if (is_flag && constant_of(given).number == 0) return nullptr;
    if (!is_flag && workdays.kind == Syntax::number)
      refuse(workdays.span, R"(takes `workdays: true`, or a calendar as in `workdays: "DE"`)");
    const std::string calendar = is_flag ? "" : text_of(workdays);
    if (!is_flag && !has_calendars()) {
      throw Refusal(script_.report(workdays.span, mistakes::unknown_object, "calendar", calendar)
                        .cure("add `import std.calendar`, and fill its `factory_holidays`"));
    }
    const auto written = [&](Syntax kind, std::string text, std::vector<ast::Expression> operands = {}) {
      return ast::Expression{kind, workdays.span, std::move(text), workdays.span, std::move(operands)};
    };
    const ast::Expression today = written(Syntax::call, "today");
    // The script's own functions do not hide those that are meant here.
    Scope scope = scope_.within(script_.new_function("workdays", workdays.span));
    scope.around.in_library = true;
    const ast::Expression test =
        has_calendars()
            ? written(Syntax::call, "is_working_day", {today, written(Syntax::text, calendar)})
            : written(Syntax::binary, "<=", {written(Syntax::call, "weekday", {today}), written(Syntax::number, "5")});
    return &give_value(scope, check_condition(scope, test));
  }

  const Scope& scope_;
  Script& script_;
  const ast::Expression& call_;
  const TriggerEntry& entry_;
};

/// Follows what each chain sets off whenever it goes well: the chains that it runs, and those that come after it.
class LoopSearch {
 public:
  explicit LoopSearch(Script& script) : script_(script) {
    for (const Chain& chain : script.program.chains) {
      for (const Trigger& trigger : chain.schedule) {
        if (trigger.chain) starts_[trigger.chain].push_back({trigger.chain, &chain, trigger.span});
      }
      for (const ChainStep& step : chain.steps) {
        for (const Process& process : step.body) {
          if (process.verb == Verb::run_chain && !step.when && is_met_by_success(step.after))
            starts_[&chain].push_back({&chain, process.chain, process.span, true});
        }
      }
    }
  }

  void search_from(const Chain& first) {
    if (!seen_.insert(&first).second) return;
    // The next start to follow from each chain on the path.
    std::vector<std::pair<const Chain*, std::size_t>> path{{&first, 0}};
    while (!path.empty()) {
      auto& [chain, next] = path.back();
      if (next == starts_[chain].size()) {
        path.pop_back();
        continue;
      }
      const Chain* const started = starts_[chain][next++].started;
      if (seen_.insert(started).second) {
        path.emplace_back(started, 0);
        continue;
      }
      std::vector<Start> loop;
      for (const auto& [member, after] : path) {
        if (member == started || !loop.empty()) loop.push_back(starts_[member][after - 1]);
      }
      if (!loop.empty()) report(loop);
    }
  }

 private:
  struct Start {
    const Chain* starter;
    const Chain* started;
    Span span;
    bool is_call = false;
  };

  static bool is_met_by_success(const Link& link) {
    return link.kind == Link::Kind::any
               ? std::ranges::any_of(link.parts, is_met_by_success)
               : link.kind != Link::Kind::failed && std::ranges::all_of(link.parts, is_met_by_success);
  }

  void report(const std::vector<Start>& loop) {
    std::vector<std::string> parts;
    parts.reserve(loop.size());
    for (const Start& start : loop)
      parts.push_back(
          fmt::format("{} {} {}", start.starter->name, start.is_call ? "runs" : "starts", start.started->name));
    script_.report(loop.back().span, mistakes::bad_setting, "schedule",
                   fmt::format("would keep chains running for ever: {}", fmt::join(parts, ", ")));
  }

  Script& script_;
  std::map<const Chain*, std::vector<Start>> starts_;
  std::set<const Chain*> seen_;
};

}  // namespace

std::vector<Trigger> check_schedule(const Scope& scope, const ast::Expression& schedule) {
  std::vector<Trigger> triggers;
  bool all_pass = true;
  for (const ast::Expression& call :
       schedule.kind == Syntax::list ? std::span(schedule.operands) : std::span(&schedule, 1))
    all_pass &= passes([&] { triggers.push_back(TriggerCheck(scope, call).run()); });
  if (!all_pass) throw Refusal();
  return triggers;
}

void check_schedule_loops(Script& script) {
  LoopSearch search(script);
  for (const Chain& chain : script.program.chains) search.search_from(chain);
}

}  // namespace bwchain::check
