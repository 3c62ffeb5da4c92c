#pragma once

#include <map>

#include "compiler/check/influence.h"

namespace bwchain::check {

/// The open loops over a package and its groups. What outlives one pass of such a loop tells of other records.
class PackageLoops {
 public:
  /// Variables from `row` on are declared in the pass, and the blocks in `labels` lie around it.
  void enter(std::uint32_t row, std::vector<std::uint32_t> labels) { open_.push_back({row, std::move(labels)}); }
  void leave() { open_.pop_back(); }
  void declare(const TableInfluence& table) { depths_[&table] = open_.size(); }

  bool carries_variable(std::uint32_t variable) const;
  bool carries_table(const TableInfluence& table) const;
  /// Whether leaving the block passes over the rows that remain.
  bool is_cut_short_by(std::uint32_t label) const;
  /// Whether a loop over the package or a group would run once for each of several other records.
  bool would_repeat(const ir::Node& loop) const;

 private:
  struct Pass {
    std::uint32_t row;
    std::vector<std::uint32_t> labels;
  };

  std::vector<Pass> open_;
  std::map<const TableInfluence*, std::size_t> depths_;
};

}  // namespace bwchain::check
