#include "compiler/check/package_loops.h"

#include <algorithm>

namespace bwchain::check {

bool PackageLoops::carries_variable(std::uint32_t variable) const {
  return !open_.empty() && variable < open_.back().row;
}

bool PackageLoops::carries_table(const TableInfluence& table) const {
  const auto declared = depths_.find(&table);
  return declared != depths_.end() && declared->second < open_.size();
}

bool PackageLoops::is_cut_short_by(std::uint32_t label) const {
  return !open_.empty() && std::ranges::contains(open_.back().labels, label);
}

bool PackageLoops::would_repeat(const ir::Node& loop) const {
  const bool walks_group = loop.in[1].op != ir::Op::constant;
  return open_.size() > (walks_group ? 1U : 0U);
}

}  // namespace bwchain::check
