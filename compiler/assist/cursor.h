#pragma once

#include "compiler/assist/catalog.h"

namespace bwchain::assist {

/// One token of an outline, with the entries around it and the names that they bring into reach.
class Cursor {
 public:
  /// Nothing between tokens.
  static std::optional<Cursor> at(const Catalog& catalog, const Outline& outline, std::size_t offset);

  const Catalog& catalog() const { return *catalog_; }
  const Entry& entry() const { return *path_.back(); }
  /// The entry in whose block it stands, or null.
  const Entry* parent() const { return path_.size() > 1 ? path_[path_.size() - 2] : nullptr; }
  const Entry& outermost() const { return *path_.front(); }

  /// Within the head of its entry.
  std::size_t index() const { return index_; }
  const Token& token() const { return entry()[index_]; }
  const Token& before(std::size_t count = 1) const { return entry()[index_ - count]; }
  const Token& after() const { return entry()[index_ + 1]; }

  bool is_in_routine() const;

  /// Variables, parameters and the like, the innermost first.
  Symbols locals() const;
  /// The fields that need no qualifier here.
  Symbols open_fields() const;
  /// The fields of the table or row that `tokens` start with.
  Symbols row_of(Tokens tokens) const { return row_of(tokens, 0); }
  /// What may follow this name, path, lookup or call, and a dot.
  Symbols members_of(Tokens qualifier) const;
  /// The fields that the block around it assigns to, or that its table literal names.
  Symbols target_fields() const;

 private:
  struct Local {
    Symbol symbol;
    Tokens value;                  ///< What it has its fields from...
    const Entry* table = nullptr;  ///< ...unless it declares them.
  };

  Cursor(const Catalog& catalog, const Outline& outline, std::vector<const Entry*> path, std::size_t index);

  void add_local(const Entry& entry);
  void add_select_names();
  void add_transformation_names();
  Symbols row_of(Tokens tokens, int depth) const;
  Symbols columns_of(Tokens select, int depth) const;

  const Catalog* catalog_;
  std::vector<const Entry*> path_;
  std::size_t index_;
  std::vector<Local> locals_;  ///< The innermost last.
  std::vector<Tokens> select_tables_;
};

}  // namespace bwchain::assist
