#pragma once

#include "compiler/check/influence.h"

/// What is known of a routine's variables at one place of it.
namespace bwchain::abap {

/// A value, a row or a table.
struct Fact {
  check::Influence influence{.is_set = true};
  std::optional<Int128> number;  ///< If it is always the same.
  /// The table whose line, in the pass that is under way, has this number.
  std::optional<std::uint32_t> current_line_of;
  std::shared_ptr<const check::TableInfluence> table;
  /// Its lines stem from different records, so a loop over it is a pass, and any other read tells of other records.
  bool holds_records = false;

  bool operator==(const Fact& other) const;
};

using FactPtr = std::shared_ptr<const Fact>;
/// By variable. Empty where nothing can get to.
using State = std::vector<FactPtr>;

Fact joined(const Fact& left, const Fact& right);
/// A value that differs between the two also depends on `condition`.
State joined(const State& left, const State& right, const check::Influence& condition);
bool is_same(const State& left, const State& right);

}  // namespace bwchain::abap
