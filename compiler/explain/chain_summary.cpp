#include <fmt/ranges.h>

#include "compiler/explain/page.h"
#include "compiler/explain/summaries.h"

namespace bwchain::explaining {
namespace {

std::string condition(const Chain& chain, const Link& link, bool is_nested = false) {
  switch (link.kind) {
    case Link::Kind::succeeded: return chain.steps[link.step].name;
    case Link::Kind::failed: return fmt::format("failed({})", chain.steps[link.step].name);
    case Link::Kind::ended: return fmt::format("ended({})", chain.steps[link.step].name);
    default: break;
  }
  std::vector<std::string> parts;
  parts.reserve(link.parts.size());
  for (const Link& part : link.parts) parts.push_back(condition(chain, part, part.kind != link.kind));
  const std::string text = fmt::format("{}", fmt::join(parts, link.kind == Link::Kind::all ? " and " : " or "));
  return is_nested ? fmt::format("({})", text) : text;
}

std::string in_seconds(std::chrono::duration<double> time) { return fmt::format("{}s", time.count()); }

std::string title_of(const Chain& chain, const ChainStep& step) {
  const std::string after = condition(chain, step.after);
  std::vector<std::string> parts{
      chain.is_bare   ? "Statements"
      : after.empty() ? fmt::format("Step {}, at the start", step.name)
                      : fmt::format("Step {}, {}after {}", step.name, step.each ? "each time " : "", after)};
  if (step.when) parts.push_back("when " + one_line(step.when->span));
  if (step.retries > 0) parts.push_back(fmt::format("retries {} after {}", step.retries, in_seconds(step.retry_wait)));
  if (step.timeout) parts.push_back("timeout " + in_seconds(*step.timeout));
  return listed(parts);
}

void add_statements(std::vector<Cells>& rows, const std::vector<Process>& processes, const std::string& indent) {
  for (const Process& process : processes) {
    Cells& row = rows.emplace_back(Cells{indent + one_line(process.span)});
    if (process.verb == Verb::run_dtp && is_declared(*process.dtp))
      row.push_back(fmt::format("{}: {}", process.dtp->name, route_of(*process.dtp)));
    if (process.verb == Verb::load && !process.options.contains("file"))
      row.push_back("from " + one_line(process.object->endpoint.span));
    add_statements(rows, process.body, indent + "  ");
    if (process.otherwise.empty()) continue;
    rows.push_back({indent + "else"});
    add_statements(rows, process.otherwise, indent + "  ");
  }
}

}  // namespace

std::string summary(const Program& /*program*/, const Chain* chain) {
  std::vector<Cells> schedule;
  schedule.reserve(chain->schedule.size());
  for (const Trigger& trigger : chain->schedule) schedule.push_back({one_line(trigger.span)});
  std::string text = heading(chain->name, "a chain", chain->span) + section("Schedule", schedule);
  if (chain->skips_overlap) text += section("Settings", {{"overlap", "skip"}});
  for (const ChainStep& step : chain->steps) {
    std::vector<Cells> rows;
    add_statements(rows, step.body, "");
    if (rows.empty()) rows.push_back({"nothing"});
    text += section(title_of(*chain, step), rows);
  }
  return text;
}

}  // namespace bwchain::explaining
