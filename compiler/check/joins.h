#pragma once

#include "compiler/check/lookups.h"

namespace bwchain::check {

/// The `from`, `join` and `where` of a select, as nested loops. Equalities with outside values go through an index.
class JoinedRows {
 public:
  /// Declares each table's row in `scope`.
  JoinedRows(Scope& scope, const ast::Select& select);

  std::vector<std::uint32_t> row_variables() const;

  /// Runs `body` for each combination of rows that the conditions let through.
  Node for_each(Node body);

 private:
  struct Source {
    Relation relation;
    std::uint32_t row = 0;
    std::optional<Node> condition;
    bool is_left_joined = false;
  };

  void add(const ast::Expression& table);
  std::optional<Node> read_matches(const Source& source, const Node& into, const Node& condition);
  Node scan(const Source& source, Node body);
  Node loop(Source& source, bool is_first, Node body);

  Scope& scope_;
  std::uint32_t first_variable_;
  std::vector<Source> sources_;
  std::optional<Node> where_;
};

/// Copies all rows of a table of the warehouse to a local one.
Node read_all(Scope& scope, const Relation& relation, const Node& into);

}  // namespace bwchain::check
