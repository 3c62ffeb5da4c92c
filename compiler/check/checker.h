#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "compiler/check/typed.h"
#include "compiler/program/program.h"
#include "compiler/source/diagnostics.h"

namespace bwchain {

namespace check {
struct Script;
}

/// Turns a script into a program, and later text into more of it. Mistakes go to `diagnostics`; a program may be run
/// only while there are none. For one thread at a time.
class Checker {
 public:
  /// `parameters` are the values given with `--set`.
  Checker(Program& program, Diagnostics& diagnostics, std::map<std::string, std::string> parameters);
  ~Checker();

  /// From now on `text` is read in place of `file`, which need not exist.
  void stand_in(const std::filesystem::path& file, std::string text);

  /// Reads the file and all that it imports.
  void check_file(const std::filesystem::path& file);
  void check_text(std::string name, const std::filesystem::path& folder, std::string text);

  /// The file, if there is one, with the typed declarations in force in place of its own or after them.
  void check_draft(const std::optional<std::filesystem::path>& file, std::span<const TypedText> typed);
  /// Of all that has been checked, but the standard library.
  std::set<DeclaredName> declared_names() const;

  /// Processes that are run beside those of the script.
  std::vector<Process> check_processes(std::string name, std::string text, DeclareFile declare_file);
  /// The same for the statements of a typed text, which see `variables` and add theirs.
  std::vector<Process> check_typed(const TypedText& typed, std::vector<PromptVariable>& variables,
                                   DeclareFile declare_file);

  /// A kernel that keeps the rows of a package of `schema` that meet a selection, which a request has recorded. Null
  /// if the selection reads what the schema does not have.
  const ir::Function* check_selection(const std::string& selection, const Schema& schema);

 private:
  std::unique_ptr<check::Script> script_;
};

/// What the text declares. Syntax errors are reported.
std::set<DeclaredName> names_declared_in(const SourceFile& typed, Diagnostics& diagnostics);

}  // namespace bwchain
