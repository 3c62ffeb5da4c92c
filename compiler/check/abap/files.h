#pragma once

#include "compiler/check/abap/lowering.h"

namespace bwchain::abap {

/// The file that `abap("name")` names, which is read once.
const File& file_named(Script& script, const ast::Expression& call);

/// The file's only routine, or else the one of that name.
const Routine& routine_in(Script& script, const File& file, std::string_view name, Span call);

/// The global declarations of all files of one transformation.
class Globals {
 public:
  void add(Script& script, const File& file);

  /// Declares those that the routine names. With `are_kept`, their data lives for a request.
  void declare_for(Lowering& lowering, const Routine& routine, bool are_kept);

  std::span<const File* const> files() const { return files_; }
  std::uint32_t table_for(Script& script, const std::string& name);

 private:
  struct Declaration {
    std::string name;
    std::span<const Statement> statements;
  };

  std::vector<const File*> files_;
  std::vector<Declaration> declarations_;
  std::map<std::string, std::uint32_t> tables_;
};

}  // namespace bwchain::abap
