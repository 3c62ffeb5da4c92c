#pragma once

#include "runtime/process/packages.h"
#include "runtime/query/machine.h"

namespace bwchain {

/// Gives a package to an ABAP routine as BW would, and takes back what the routine leaves.
/// Meanwhile reversals are negated, a row's `request` is its RECORD, and its `number` is the line of the package that
/// it was made from, or 0.
class HandOver {
 public:
  HandOver(const Dtp& dtp, const Transformation::Stage& stage, LocalTable& package);

  void take_back(LocalTable& rows, std::span<Machine::Fault> faults) const;

 private:
  void restore_deletions(LocalTable& rows) const;

  const Dtp& dtp_;
  const Transformation::Stage& stage_;
  std::vector<Row> given_;
};

}  // namespace bwchain
