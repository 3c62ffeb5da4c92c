#include "runtime/chain/plan.h"

#include <ranges>
#include <utility>

namespace bwchain {

Plan::Plan(const Chain& chain, const std::vector<std::int64_t>& passes) : chain_(chain), graph_(chain) {
  for (const std::int64_t count : passes) {
    to_examine_.insert(to_examine_.end(), steps_.size());
    steps_.push_back({count});
  }
}

std::int64_t Plan::firings(const Link& link) const {
  const auto of_parts = link.parts | std::views::transform([this](const Link& part) { return firings(part); });
  switch (link.kind) {
    case Link::Kind::succeeded: return steps_[link.step].passes;
    case Link::Kind::failed: return steps_[link.step].has_failed ? 1 : 0;
    case Link::Kind::ended: return steps_[link.step].passes + (steps_[link.step].has_failed ? 1 : 0);
    case Link::Kind::any: return std::ranges::fold_left(of_parts, std::int64_t{0}, std::plus());
    case Link::Kind::all: break;
  }
  // Each part is worked out once, or a long row of `and` would take for ever.
  std::optional<std::int64_t> fewest;
  for (const std::int64_t count : of_parts) fewest = std::min(count, fewest.value_or(count));
  return fewest.value_or(1);
}

std::vector<std::size_t> Plan::take_due() {
  std::vector<std::size_t> due;
  for (const std::size_t index : std::exchange(to_examine_, {})) {
    const ChainStep& step = chain_.steps[index];
    Progress& own = steps_[index];
    if (own.is_running || own.has_failed || (own.passes > 0 && !step.each) || own.passes >= firings(step.after))
      continue;
    own.is_running = true;
    due.push_back(index);
  }
  return due;
}

void Plan::end(std::size_t step, bool has_succeeded) {
  Progress& own = steps_[step];
  own = {.passes = own.passes + (has_succeeded ? 1 : 0), .has_failed = !has_succeeded};
  to_examine_.insert(step);
  to_examine_.insert(graph_.after[step].begin(), graph_.after[step].end());
}

}  // namespace bwchain
