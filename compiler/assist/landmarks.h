#pragma once

#include <set>
#include <vector>

#include "compiler/syntax/ast.h"

namespace bwchain::assist {

/// What the formatter cannot tell from tokens, as most keywords are names too. Places are offsets of tokens.
struct Landmarks {
  explicit Landmarks(const ast::Script& script);

  /// The names of values, tables and functions: a `-` behind one subtracts, and a bracket belongs to it.
  std::set<std::uint32_t> operands;
  std::set<std::uint32_t> types;
  std::vector<const ast::TableLiteral*> tables;

 private:
  void add(const ast::Declaration& declaration);
  void add(const ast::Parameter& parameter);
  void add(const ast::Field& field);
  void add(const ast::Type& type);
  void add(const ast::Statement& statement);
  void add(const ast::Expression& expression);
  void add(const ast::Select& select);
  void add(const ast::Select::Join& join);
  void add(const ast::SortKey& key);
  void add(const ast::TableLiteral& table);

  /// Each is an optional or a vector.
  template <typename... Parts>
  void add_all(const Parts&... parts) {
    (add_each(parts), ...);
  }
  template <typename Part>
  void add_each(const std::optional<Part>& part) {
    if (part) add(*part);
  }
  template <typename Part>
  void add_each(const std::vector<Part>& parts) {
    for (const Part& part : parts) add(part);
  }
};

}  // namespace bwchain::assist
