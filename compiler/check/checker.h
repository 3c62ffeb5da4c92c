#pragma once

#include <filesystem>
#include <map>
#include <memory>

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

  /// Processes that are run beside those of the script.
  std::vector<Process> check_processes(std::string name, std::string text);

  /// A kernel that keeps the rows of a package of `schema` that meet a selection, which a request has recorded. Null
  /// if the selection reads what the schema does not have.
  const ir::Function* check_selection(const std::string& selection, const Schema& schema);

 private:
  std::unique_ptr<check::Script> script_;
};

}  // namespace bwchain
