#include <set>

#include "runtime/process/chain/timetable.h"
#include "runtime/web/api_parts.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain::web::api {
namespace {

Json seconds_of(const auto& record) {
  if (record.started == Timestamp::initial || record.ended == Timestamp::initial) return nullptr;
  return in_seconds(between(record.started, record.ended));
}

Json brief_json(const RunRecord& run) {
  return {{"run", run.number},         {"chain", run.chain},     {"status", format_as(run.status)},
          {"cut_off", run.is_cut_off}, {"resumes", run.resumes}, {"started", time_json(run.started)},
          {"seconds", seconds_of(run)}};
}

Json run_json(const RunRecord& run) {
  Json json = brief_json(run);
  json.update({{"ended", time_json(run.ended)},
               {"trigger", run.trigger},
               {"parent", run.parent == 0 ? Json() : Json(run.parent)},
               {"message", run.message}});
  return json;
}

Json step_json(const StepRecord& step) {
  return {{"name", step.step},           {"status", format_as(step.status)},
          {"attempts", step.attempts},   {"started", time_json(step.started)},
          {"seconds", seconds_of(step)}, {"statement", step.statement},
          {"message", step.message}};
}

void add_called(std::span<const Process> statements, std::set<std::string>& chains) {
  for (const Process& statement : statements) {
    if (statement.verb == Verb::run_chain) chains.insert(statement.chain->name);
    add_called(statement.body, chains);
    add_called(statement.otherwise, chains);
  }
}

std::set<std::string> called_by(std::span<const ChainStep> steps) {
  std::set<std::string> chains;
  for (const ChainStep& step : steps) add_called(step.body, chains);
  return chains;
}

Json link_json(const Link& link, const Chain& chain) {
  constexpr std::string_view kinds[] = {"succeeded", "failed", "ended", "all", "any"};
  const std::string_view kind = kinds[std::to_underlying(link.kind)];
  if (link.kind < Link::Kind::all) return {{"kind", kind}, {"step", chain.steps[link.step].name}};
  if (link.parts.empty()) return nullptr;
  // `a and b and c` is one collector.
  Json parts = Json::array();
  for (const Link& part : link.parts) {
    const Json own = link_json(part, chain);
    for (const Json& entry : part.kind == link.kind ? own["parts"] : Json::array({own})) parts.push_back(entry);
  }
  return {{"kind", kind}, {"parts", parts}};
}

Json declared_json(const ChainStep& step, const Chain& chain) {
  return {{"name", step.name},
          {"place", step.span.place()},
          {"after", link_json(step.after, chain)},
          {"when", step.when ? Json(step.when->span.text()) : Json()},
          {"each", step.each},
          {"retries", step.retries},
          {"timeout", step.timeout ? Json(in_seconds(*step.timeout)) : Json()},
          {"calls", called_by({&step, 1})},
          {"statements", array_of(step.body, [](const Process& own) { return own.span.text(); })}};
}

Json newest_json(const Journal& journal, const RunRecord& run) {
  const std::vector<StepRecord> steps = journal.steps(run);
  const auto has_ended = [](const StepRecord& step) { return step.status > RunStatus::running; };
  Json json = run_json(run);
  json.update({{"step_count", steps.size()}, {"steps_ended", std::ranges::count_if(steps, has_ended)}});
  return json;
}

Json summary_json(const Call& call, const Chain& chain) {
  constexpr std::int64_t recent_runs = 20;
  const Journal journal(call.run.warehouse);
  const std::vector<RunRecord> recent = journal.runs(chain.name, recent_runs);
  return {{"name", chain.name},
          {"schedule", array_of(chain.schedule, [](const Trigger& trigger) { return trigger.span.text(); })},
          {"calls", called_by(chain.steps)},
          {"next_run", time_json(next_run(call.run, chain).value_or(Timestamp::initial))},
          {"last_run", recent.empty() ? Json() : newest_json(journal, recent.front())},
          {"recent", array_of(recent, brief_json)}};
}

/// A name in backquotes may have blanks, so the longest that fits is the one.
std::string calling_step(const RunRecord& called, std::span<const StepRecord> steps) {
  std::string name;
  for (const StepRecord& step : steps) {
    if (step.step.size() > name.size() && called.caller.starts_with(step.step + ' ')) name = step.step;
  }
  return name;
}

Json launch(const Call& call, bool resumes) {
  return {{"run", call.service.start(call.named(call.run.program.chains, "chain", "chain").name, resumes)}};
}

}  // namespace

Json chains(const Call& call) {
  const Program& program = call.run.program;
  const std::string problem = call.service.script_problem();
  return {{"now", time_json(call.run.clock.now())},
          {"script", program.files.front().name()},
          {"problem", problem.empty() ? Json() : Json(problem)},
          {"chains", array_of(program.chains, [&](const Chain& own) { return summary_json(call, own); })}};
}

Json chain(const Call& call) {
  const Chain& own = call.named(call.run.program.chains, "name", "chain");
  Json json = summary_json(call, own);
  json["steps"] = array_of(own.steps, [&](const ChainStep& step) { return declared_json(step, own); });
  return json;
}

Json runs(const Call& call) {
  const Page page = call.page();
  const Chain& own = call.named(call.run.program.chains, "chain", "chain");
  const std::vector<RunRecord> kept =
      Journal(call.run.warehouse).runs(own.name, std::numeric_limits<std::int64_t>::max());
  return page.answer(kept.size(), "runs", array_of(page.of(kept), run_json));
}

Json run(const Call& call) {
  constexpr std::size_t most_called = 1000;
  const Journal journal(call.run.warehouse);
  const RunRecord record = call.run_record();
  const std::vector<StepRecord> steps = journal.steps(record);
  Json json = run_json(record);
  json["steps"] = array_of(steps, step_json);

  const std::vector<RunRecord> within = journal.runs_within(record.number);
  json["called"] = array_of(std::span(within).last(std::min(within.size(), most_called)), [&](const RunRecord& called) {
    Json entry = brief_json(called);
    entry["step"] = calling_step(called, steps);
    return entry;
  });
  json["callers"] = Json::array();
  for (auto caller = journal.run(record.parent); caller; caller = journal.run(caller->parent))
    json["callers"].push_back(brief_json(*caller));
  return json;
}

Json log(const Call& call) {
  const std::size_t limit = call.page().limit;
  const std::vector<LogLine> lines =
      Journal(call.run.warehouse)
          .log(call.run_record().number, call.number("after", 0),
               call.request.query.contains("step") ? call.text("step") : "", static_cast<std::int64_t>(limit) + 1);
  const auto line_json = [](const LogLine& line) -> Json {
    return {{"number", line.number},
            {"time", time_json(line.time)},
            {"step", line.step},
            {"level", line.level},
            {"text", line.text}};
  };
  return {{"lines", array_of(Page{.limit = limit}.of(lines), line_json)}, {"more", lines.size() > limit}};
}

Json start(const Call& call) { return launch(call, false); }
Json resume(const Call& call) { return launch(call, true); }

}  // namespace bwchain::web::api
