#include "compiler/check/step_order.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/check/reads.h"
#include "compiler/program/links.h"

namespace bwchain::check {
namespace {

/// What some processes read and fill. The requests that wait for activation count apart from a store's rows.
class Footprint {
 public:
  using Store = std::pair<const Object*, bool>;

  void add(const Process& process) {
    for (const ir::Function* kernel : process.operands) read_by(*kernel);
    if (process.kernel) read_by(*process.kernel);
    for (const Process& inner : process.body) add(inner);
    for (const Process& inner : process.otherwise) add(inner);
    switch (process.verb) {
      case Verb::run_dtp: return add(*process.dtp);
      case Verb::run_chain: return add(*process.chain);
      case Verb::refresh: return refresh(*process.object);
      case Verb::verify: return read(*process.object);
      case Verb::activate: reads.emplace(process.object, true); [[fallthrough]];
      case Verb::load:
      case Verb::insert:
      case Verb::update:
      case Verb::delete_rows:
      case Verb::release:
      case Verb::rollback:
      case Verb::post: fills.emplace(process.object, false); return;
      default: return;
    }
  }

  void add(const ChainStep& step) {
    if (step.when) add(*step.when);
    for (const Process& process : step.body) add(process);
  }

  std::set<Store> reads;
  std::set<Store> fills;

 private:
  void add(const Chain& chain) {
    if (!chains_.insert(&chain).second) return;
    for (const ChainStep& step : chain.steps) add(step);
  }

  void add(const Dtp& dtp) {
    read(*dtp.source);
    if (dtp.filter) read_by(*dtp.filter);
    if (dtp.target->write_check) read_by(*dtp.target->write_check);
    for (const Transformation* step : dtp.path) {
      for (const Transformation::Stage& stage : step->stages) read_by(*stage.kernel);
    }
    fills.emplace(dtp.target, dtp.target->waits_for_activation());
  }

  void refresh(const Object& last) {
    for (std::vector<const Object*> open{&last}; !open.empty();) {
      const Object& object = *open.back();
      open.pop_back();
      if (!refreshed_.insert(&object).second) continue;
      open.insert(open.end(), object.reads.begin(), object.reads.end());
      for (const Dtp* dtp : object.incoming) {
        open.push_back(dtp->source);
        add(*dtp);
      }
      const bool is_loaded = object.kind == ObjectKind::datasource && object.endpoint.format != Endpoint::Format::push;
      (is_loaded || !object.incoming.empty() ? fills : reads).emplace(&object, false);
    }
  }

  void read(const Object& last) {
    for (std::vector<const Object*> open{&last}; !open.empty();) {
      const Object& object = *open.back();
      open.pop_back();
      if (!reads.emplace(&object, false).second || object.is_stored()) continue;
      open.insert(open.end(), object.reads.begin(), object.reads.end());
      for (const Dtp* dtp : object.incoming) open.push_back(dtp->source);
    }
  }

  void read_by(const ir::Function& kernel) {
    std::vector<const Object*> objects;
    add_objects_read(kernel, objects);
    for (const Object* object : objects) read(*object);
  }

  std::set<const Chain*> chains_;
  std::set<const Object*> refreshed_;
};

/// Takes away each step whose predecessors have gone; what stays lies in a loop or behind one, and is refused.
std::vector<std::size_t> in_running_order(Script& script, const Chain& chain, const StepGraph& graph) {
  std::vector<std::size_t> waits_for;
  std::vector<std::size_t> free;
  for (const std::vector<std::size_t>& before : graph.before) {
    if (before.empty()) free.push_back(waits_for.size());
    waits_for.push_back(before.size());
  }
  for (std::size_t i = 0; i < free.size(); ++i) {
    for (const std::size_t next : graph.after[free[i]]) {
      if (--waits_for[next] == 0) free.push_back(next);
    }
  }
  if (free.size() == chain.steps.size()) return free;

  const auto stays = [&](std::size_t step) { return waits_for[step] > 0; };
  std::vector<std::size_t> path;
  std::size_t step = std::ranges::find_if(waits_for, std::identity()) - waits_for.begin();
  for (std::set<std::size_t> met; met.insert(step).second; step = *std::ranges::find_if(graph.before[step], stays))
    path.push_back(step);
  path.push_back(step);
  std::vector<std::string_view> names;
  for (auto at = std::ranges::find(path, step); at != path.end(); ++at) names.emplace_back(chain.steps[*at].name);
  script.refuse(chain.steps[step].span, mistakes::step_loop, fmt::format("{}", fmt::join(names, " after ")));
}

void mark_reached(const std::vector<std::vector<std::size_t>>& links, std::size_t start,
                  std::vector<bool>& is_reached) {
  for (std::vector<std::size_t> open{start}; !open.empty();) {
    const std::size_t step = open.back();
    open.pop_back();
    for (const std::size_t next : links[step]) {
      if (!is_reached[next]) open.push_back(next);
      is_reached[next] = true;
    }
  }
}

/// Hangs each step under the predecessor that runs last. That settles most links with no search: the steps under one
/// have neighbouring numbers.
class StepTree {
 public:
  StepTree(const StepGraph& graph, const std::vector<std::size_t>& order)
      : graph_(graph), numbers_(order.size()), sizes_(order.size(), 1) {
    const std::size_t root = order.size();
    std::vector<std::size_t> parents(order.size(), root);
    for (const std::size_t step : order) {
      for (const std::size_t next : graph.after[step]) parents[next] = step;
    }
    for (const std::size_t step : order | std::views::reverse) {
      if (parents[step] != root) sizes_[parents[step]] += sizes_[step];
    }
    std::vector<std::size_t> next_number(order.size() + 1);
    for (const std::size_t step : order) {
      numbers_[step] = next_number[parents[step]];
      next_number[parents[step]] += sizes_[step];
      next_number[step] = numbers_[step] + 1;
    }
  }

  /// False says nothing.
  bool shows_link(std::size_t step, std::size_t other) const {
    return is_under(step, other) || is_under(other, step) || std::ranges::contains(graph_.before[step], other);
  }

 private:
  bool is_under(std::size_t step, std::size_t top) const { return numbers_[step] - numbers_[top] < sizes_[top]; }

  const StepGraph& graph_;
  std::vector<std::size_t> numbers_;
  std::vector<std::size_t> sizes_;
};

}  // namespace

void check_step_order(Script& script, const Chain& chain) {
  const StepGraph graph(chain);
  const StepTree tree(graph, in_running_order(script, chain, graph));

  std::vector<Footprint> footprints(chain.steps.size());
  std::multimap<Footprint::Store, std::size_t> fillers;
  for (std::size_t step = 0; step < chain.steps.size(); ++step) {
    footprints[step].add(chain.steps[step]);
    for (const Footprint::Store& store : footprints[step].fills) fillers.emplace(store, step);
  }
  std::size_t warnings = 0;
  for (std::size_t step = 0; step < chain.steps.size(); ++step) {
    std::vector<bool> is_settled;
    for (const Footprint::Store& store : footprints[step].reads) {
      if (footprints[step].fills.contains(store)) continue;
      for (auto [filler, end] = fillers.equal_range(store); filler != end; ++filler) {
        if (tree.shows_link(step, filler->second)) continue;
        if (is_settled.empty()) {
          is_settled.resize(chain.steps.size());
          mark_reached(graph.before, step, is_settled);
          mark_reached(graph.after, step, is_settled);
        }
        if (is_settled[filler->second]) continue;
        is_settled[filler->second] = true;
        const ChainStep& other = chain.steps[filler->second];
        script
            .report(chain.steps[step].span, mistakes::unlinked_steps, chain.steps[step].name, store.first->name,
                    other.name)
            .note("it may run before or after this one", other.span)
            .cure(fmt::format("add `after {}`", other.name));
        if (++warnings == most_mistakes) return;
      }
    }
  }
}

}  // namespace bwchain::check
