#pragma once

#include "compiler/check/scope.h"

/// The statements of a routine that work on its package and on local tables.
namespace bwchain::check {

/// A start, end or expert routine, and what its statements have turned out to do.
struct PackageRoutine {
  enum class Kind { start, end, expert };

  Kind kind;
  Transformation& transformation;
  Transformation::Stage stage;
  /// The fields of its package that a `D` record has.
  std::vector<std::uint32_t> key;
  bool may_see_deletions = false;
  bool drops = false;
};

/// By field, the values that a block of `field = value` lines gives.
std::vector<std::optional<Node>> check_field_values(Scope& scope, const ast::Block& block, const Schema& schema,
                                                    std::string_view owner);

/// The condition, made to hold for a `D` record wherever it reads more of `row` than the fields in `key`.
Node sparing_deletions(const Node& condition, const Node& row, const std::vector<std::uint32_t>& key);

Node check_new_table(Scope& scope, const ast::Statement& declaration);
Node check_for_each(Scope& scope, const ast::Statement& loop);
Node check_set_field(Scope& scope, const Node& field, Node value);
Node check_delete(Scope& scope, const ast::Statement& command);
Node check_sort_or_dedupe(Scope& scope, const ast::Statement& command);
/// `append` and `collect`
Node check_add_row(Scope& scope, const ast::Statement& command);
Node check_emit(Scope& scope, const ast::Statement& command);

}  // namespace bwchain::check
