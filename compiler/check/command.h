#pragma once

#include "compiler/check/options.h"
#include "compiler/check/selections.h"
#include "compiler/check/statements.h"

namespace bwchain::check {

/// One statement on its way to being a process, with what the checks of all verbs need.
class Command {
 public:
  Command(Scope& scope, const ast::Statement& command, const VerbEntry& entry);

 protected:
  const ast::Expression& target() const { return command_.values[0]; }
  void shape(Shape shape);
  [[noreturn]] void refuse_target(std::string_view wanted, std::string_view found);

  /// These check the statement's shape, and make its target that of the process.
  const Object& object(Shape wanted_shape, std::string_view wanted, bool (*suits)(const Object&));
  const Table& table(Shape wanted_shape, std::string_view wanted, bool (*suits)(const Table&));

  Node condition(RowKernel& kernel);

  /// The fields that the literal's columns name.
  std::vector<const Field*> columns(const Schema& schema, std::string_view owner);
  /// Encodes each row of the literal; column i goes to field `places[i]`.
  void read_literal(const Schema& schema, const std::vector<std::uint32_t>& places);
  void read_rows_of(const Object& store);

  Scope& scope_;
  Script& script_;
  const ast::Statement& command_;
  const VerbEntry& entry_;
  std::string owner_;
  OptionSet known_;
  Options options_;
  Process process_;
};

}  // namespace bwchain::check
