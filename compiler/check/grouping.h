#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// The groups of a select: a local table with a row for each, which gains a field with every aggregate that is met.
struct Grouping {
  Grouping(Scope& rows, std::vector<std::uint32_t> row_variables);

  void add_key(const ast::Expression& syntax);
  Node add_field(Field field, Node first_value);

  /// Adds the current row to its group.
  Node gather();
  /// Runs `body` for each group.
  Node for_each(Node body);

  Scope& rows;  ///< Where the select's own fields are in reach.
  std::vector<std::uint32_t> row_variables;
  Schema* schema;
  std::uint32_t table;
  std::uint32_t group;

  std::vector<const ast::Expression*> keys;
  std::vector<std::pair<const ast::Expression*, Node>> aggregates;
  std::vector<Node> preparations;
  std::vector<Node> first_values;
  std::vector<Node> updates;
};

bool has_aggregate(Scope& scope, const ast::Expression& expression);
bool counts_rows_of_group(Scope& scope, const ast::Expression& count_call);
Node check_aggregate(Scope& scope, const ast::Expression& call);

/// The group's field, if `expression` is one that the select groups by.
std::optional<Node> as_group_key(Scope& scope, const ast::Expression& expression);

/// Turns a field of the rows being grouped into that of the group, and leaves any other alone.
Node as_grouped(Scope& scope, Node field);

}  // namespace bwchain::check
