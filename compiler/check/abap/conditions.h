#pragma once

#include "compiler/check/abap/lines.h"

namespace bwchain::abap {

/// It emits nothing: its statements are part of the node, and run each time that it is evaluated.
Node condition(Lowering& lowering, const Term& term);

/// Whether a table of SIGN, OPTION, LOW and HIGH takes the value. For a database, letter case counts in a pattern.
Node is_in_range(Lowering& lowering, const Value& value, const Lines& range, bool is_sql);

/// The condition on the lines of a table, with components on the left of its comparisons.
class Where {
 public:
  /// Works out the values on the right. With no term, it holds for every line.
  Where(Lowering& lowering, const Term* term, const DataType& line, bool is_sql = false);

  Node holds_for(const Data& line) const;

  /// What every line that meets it has in some of its leaves.
  Key key() const;

 private:
  friend class Condition;

  void fix_values(const Term& term);
  void add_to_key(const Term& term, Key& key) const;

  Lowering& lowering_;
  const Term* term_;
  const DataType& line_;
  bool is_sql_;
  std::map<const Term*, Value> values_;
};

}  // namespace bwchain::abap
