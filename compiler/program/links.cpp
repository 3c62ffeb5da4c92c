#include "compiler/program/links.h"

namespace bwchain {
namespace {

void add_steps(const Link& link, std::vector<std::size_t>& steps) {
  if (link.kind != Link::Kind::all && link.kind != Link::Kind::any) steps.push_back(link.step);
  for (const Link& part : link.parts) add_steps(part, steps);
}

}  // namespace

StepGraph::StepGraph(const Chain& chain) : before(chain.steps.size()), after(chain.steps.size()) {
  for (std::size_t step = 0; step < chain.steps.size(); ++step) {
    add_steps(chain.steps[step].after, before[step]);
    for (const std::size_t earlier : before[step]) after[earlier].push_back(step);
  }
}

}  // namespace bwchain
