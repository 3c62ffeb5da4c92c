#include <fmt/core.h>

#include <ranges>
#include <utility>

#include "compiler/explain/drawing.h"
#include "compiler/explain/page.h"

namespace bwchain::explaining {
namespace {

using Line = Diagram::Line;
using Shape = Diagram::Shape;

constexpr std::size_t longest_line = 44;
constexpr std::size_t most_statements = 6;

std::vector<std::string> lines_of(const Chain& chain, const ChainStep& step) {
  std::vector<std::string> lines;
  if (!chain.is_bare || step.body.empty()) lines.push_back(step.name + (step.body.empty() ? "" : ":"));
  if (step.when) lines.push_back(shortened("when " + one_line(step.when->span), longest_line));
  for (const Process& process : step.body | std::views::take(most_statements))
    lines.push_back(shortened(one_line(process.span) + (process.body.empty() ? "" : " {…}"), longest_line));
  if (step.body.size() > most_statements)
    lines.push_back(fmt::format("and {} more", step.body.size() - most_statements));
  return lines;
}

/// A box waits for all of its arrows, unless it is an "or".
void draw_link(Diagram& diagram, const Link& link, std::size_t first_step, std::size_t to, Link::Kind waits_for) {
  const std::size_t from = first_step + link.step;
  switch (link.kind) {
    case Link::Kind::succeeded: diagram.arrows.push_back({from, to}); return;
    case Link::Kind::failed: diagram.arrows.push_back({from, to, Line::failure, "failed"}); return;
    case Link::Kind::ended: diagram.arrows.push_back({from, to, Line::flow, "ended"}); return;
    default: break;
  }
  if (link.kind != waits_for) {
    const std::size_t junction = diagram.add(Shape::junction, {link.kind == Link::Kind::all ? "and" : "or"});
    diagram.arrows.push_back({junction, std::exchange(to, junction)});
  }
  for (const Link& part : link.parts) draw_link(diagram, part, first_step, to, link.kind);
}

}  // namespace

void draw_chain(Diagram& diagram, const Chain& chain) {
  std::vector<std::string> triggers;
  triggers.reserve(chain.schedule.size());
  for (const Trigger& trigger : chain.schedule) triggers.push_back(shortened(one_line(trigger.span), longest_line));
  if (triggers.empty()) triggers.emplace_back("start");
  const std::size_t start = diagram.add(Shape::start, std::move(triggers));
  for (const ChainStep& step : chain.steps) diagram.add(Shape::step, lines_of(chain, step));
  std::size_t box = start;
  for (const ChainStep& step : chain.steps) {
    ++box;
    if (step.after.kind == Link::Kind::all && step.after.parts.empty()) diagram.arrows.push_back({start, box});
    draw_link(diagram, step.after, start + 1, box, Link::Kind::all);
  }
  diagram.frames.push_back({"chain " + chain.name, start, diagram.boxes.size()});
}

}  // namespace bwchain::explaining
