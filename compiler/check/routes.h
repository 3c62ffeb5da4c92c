#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

using Path = std::vector<const Transformation*>;

/// The ways from each source, through InfoSources only, to objects of another kind.
struct Routes {
  std::vector<Route> in_order;
  /// Where there are several, it has at least two of them.
  std::map<Route, std::vector<Path>> paths;
};

Routes find_routes(Script& script);

}  // namespace bwchain::check
