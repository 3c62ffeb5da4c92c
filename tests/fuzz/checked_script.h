#pragma once

#include <algorithm>
#include <fstream>

#include "compiler/check/checker.h"
#include "compiler/source/characters.h"
#include "compiler/syntax/parse.h"
#include "tests/fuzz/target.h"

namespace bwchain::fuzz {

/// Holds all that a fuzzed script can read.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "bwchain-fuzz-XXXXXX";
    require(mkdtemp(pattern.data()) != nullptr, "there is a temporary folder");
    path_ = pattern;
    std::ofstream(path_ / "part.chain") << "import \"loop.chain\"\nconst part = 1\ntest \"part\" { expect true }\n";
    std::ofstream(path_ / "loop.chain") << "import \"part.chain\"\ndatastore shared { key id: int; n: int }\n";
    std::ofstream(path_ / "broken.chain") << "const = \n";
    std::ofstream(path_ / "field.abap") << "RESULT = 1.\n";
    std::ofstream(path_ / "end.abap") << "DELETE RESULT_PACKAGE INDEX 1.\n";
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

inline bool names_another_folder(std::string_view path) { return path.contains('/') || path.contains(".."); }

inline bool imports_from_another_folder(std::string_view script) {
  const SourceFile file("", "", std::string(script));
  Diagnostics ignored;
  const std::optional<ast::Script> tree = parse(file, ignored);
  return tree && std::ranges::any_of(tree->declarations, [](const ast::Declaration& declaration) {
           return declaration.kind == ast::Declaration::Kind::import && names_another_folder(declaration.value->text);
         });
}

/// Errs on the safe side: each `abap` must be followed by a plain file name in quotes and brackets.
inline bool may_read_abap_elsewhere(std::string_view script) {
  for (std::size_t at = script.find("abap"); at != std::string_view::npos; at = script.find("abap", at + 1)) {
    const std::string_view rest = script.substr(at + 4);
    if (at > 0 && script[at - 1] == '.' && rest.starts_with("\")")) continue;
    const std::size_t end = rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.", 2);
    if (!rest.starts_with("(\"") || end == std::string_view::npos || !rest.substr(end).starts_with("\")")) return true;
    if (names_another_folder(rest.substr(0, end))) return true;
  }
  return false;
}

/// Runs nothing. Gives false, and does not check the script, if it would read files outside a scratch folder.
inline bool check_confined(std::string_view script, Program& program, Diagnostics& diagnostics) {
  static const ScratchFolder scratch;
  const std::string lower = lower_case(script);
  if (may_read_abap_elsewhere(lower) || (lower.contains("import") && imports_from_another_folder(script))) return false;
  Checker(program, diagnostics, {}).check_text(scratch.path() / "main.chain", scratch.path(), std::string(script));
  return true;
}

}  // namespace bwchain::fuzz
