#pragma once

#include "compiler/check/influence.h"

/// What the results of an ABAP routine depend on. ABAP declares its variables once and uses them over and over, so
/// this follows each assignment in its place, where the analysis of the script's own routines joins them all.
namespace bwchain::abap {

/// The `index` of the `abap` node of a filter, whose records keep their signs.
constexpr std::uint32_t filter_routine = ~0U;

/// What lies outside the routine.
struct Outside {
  std::function<check::Influence(const ir::Node& call, std::vector<check::Influence> arguments)> call;
  /// Of the table that a node reads; without fields if they need not be told apart.
  std::function<check::TableInfluence(const ir::Node& read)> read;
  std::vector<check::TableInfluence>& kept;
};

struct Results {
  check::TableInfluence table;           ///< Of a start, end, expert or filter routine.
  std::vector<check::Influence> values;  ///< Of a field routine, by its `let`s.
};

/// `package` is that of the kernel. A result that a reversal's negated key figures may change has the cause "sign".
Results influence_of(const ir::Function& kernel, const ir::Node& routine, const check::TableInfluence& package,
                     const Outside& outside);

}  // namespace bwchain::abap
