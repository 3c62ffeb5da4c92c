#pragma once

#include <deque>
#include <map>

#include "compiler/assist/outline.h"
#include "compiler/assist/symbol.h"
#include "compiler/program/program.h"

namespace bwchain::assist {

/// What a script declares. The outlines of its files tell that, so it is also known of declarations with mistakes.
/// The program adds what only the checker knows, such as the columns of a view and the tables of a store.
class Catalog {
 public:
  /// `edited` takes the place of the program's file of its name, and must outlive the catalog.
  explicit Catalog(const Program& program, const Outline* edited = nullptr);

  /// The script's own come before the library's.
  Symbols declared(Symbol::Kind kind) const;
  /// Those declared with one of these keywords.
  Symbols declared_by(std::initializer_list<TokenKind> keywords) const;
  /// What the script would have if it imported the rest of the library.
  Symbols not_imported() const;

  /// Null if there is none. A part of a system is named with it.
  const Entry* object(std::string_view name) const;
  const Entry* function(std::string_view name) const;

  /// What may follow the name and a dot: `changelog`, `texts`, or the parts of a system.
  Symbols tables_of(std::string_view name) const;
  Symbols fields_of(std::string_view table) const;
  /// As a routine sees the records of an object.
  Symbols package_of(std::string_view object) const;

  Symbols library_parts() const;
  /// The file that `import "name"` has read, where that stands in `importer`.
  Symbols imported_file(const SourceFile& importer, std::string_view name) const;

 private:
  void add(const Outline& outline, bool in_library);
  const Entry* owner_of(std::string_view table) const;
  Symbols fields_in(const Schema* schema, std::string_view table) const;

  const Program& program_;
  std::deque<Outline> outlines_;
  std::vector<const Entry*> declarations_;
  std::vector<const Outline*> not_imported_;
  std::map<std::string, const Entry*, std::less<>> objects_;
  std::map<std::string, const Table*, std::less<>> tables_;
};

/// Whether the file is a part of the standard library, and so is not on disk.
bool is_in_library(const SourceFile& file);

}  // namespace bwchain::assist
