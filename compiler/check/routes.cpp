#include "compiler/check/routes.h"

#include <algorithm>

namespace bwchain::check {
namespace {

class RouteSearch {
 public:
  explicit RouteSearch(Script& script) : script_(script) {
    for (const Transformation& step : script.program.transformations) leaving_[step.source].push_back(&step);
  }

  void follow(Path& path) {
    const Transformation& last = *path.back();
    const Route route{path.front()->source, last.target};
    if (path.size() > 1) {
      steps_ += last.target->kind == ObjectKind::infosource ? 1 : path.size();
      script_.require_at_most(most_infosource_steps, steps_, last.span, "steps on all ways through InfoSources");
    }
    if (last.target->kind != ObjectKind::infosource) {
      std::vector<Path>& paths = routes.paths[route];
      if (paths.empty()) routes.in_order.push_back(route);
      paths.push_back(path);
      return;
    }
    script_.require_at_most(longest_row, path.size(), last.span, "InfoSources in a row");
    // Two ways make a route ambiguous. To find them all could take exponential time.
    if (++visits_[route] > 2) return;
    for (const Transformation* next : leaving_[last.target]) {
      if (std::ranges::contains(path, next->target, &Transformation::target)) continue;
      path.push_back(next);
      follow(path);
      path.pop_back();
    }
  }

  Routes routes;

 private:
  Script& script_;
  std::map<const Object*, std::vector<const Transformation*>> leaving_;
  std::map<Route, int> visits_;
  std::size_t steps_ = 0;
};

}  // namespace

Routes find_routes(Script& script) {
  RouteSearch search(script);
  const bool is_complete = passes([&] {
    for (const Transformation& first : script.program.transformations) {
      Path path{&first};
      if (first.source->kind != ObjectKind::infosource) search.follow(path);
    }
  });
  if (is_complete) return std::move(search.routes);
  for (const Transformation& step : script.program.transformations)
    script.broken_routes.emplace(step.source, step.target);
  return {};
}

}  // namespace bwchain::check
