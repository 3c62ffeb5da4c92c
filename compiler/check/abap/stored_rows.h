#pragma once

#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/dictionary.h"

namespace bwchain::abap {

/// The rows of a store that meet the WHERE of a SELECT. Its equalities go through the store's key, or an index.
class StoredRows {
 public:
  StoredRows(Lowering& lowering, const StoredTable& table, const Term* where);

  /// Whether there is a row, and that row. Nothing unless the WHERE gives the whole key.
  std::optional<std::pair<Node, Data>> by_whole_key() const;
  void for_each(const std::function<void(const Data& row)>& body) const;

 private:
  Node meets_where(const Node& row) const;

  Lowering& lowering_;
  const StoredTable& table_;
  const Where where_;
  /// By field, as that holds it. A value that it cannot hold is a fault, which a lookup takes for a miss.
  std::map<std::uint32_t, Node> known_;
};

}  // namespace bwchain::abap
