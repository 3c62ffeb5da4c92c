#pragma once

#include <algorithm>
#include <fstream>

#include "compiler/check/checker.h"
#include "compiler/syntax/parse.h"
#include "tests/fuzz/target.h"

namespace bwchain::fuzz {

/// Holds all that a fuzzed script can import.
class ScratchFolder {
 public:
  ScratchFolder() {
    std::string pattern = std::filesystem::temp_directory_path() / "bwchain-fuzz-XXXXXX";
    require(mkdtemp(pattern.data()) != nullptr, "there is a temporary folder");
    path_ = pattern;
    std::ofstream(path_ / "part.chain") << "import \"loop.chain\"\nconst part = 1\ntest \"part\" { expect true }\n";
    std::ofstream(path_ / "loop.chain") << "import \"part.chain\"\ndatastore shared { key id: int; n: int }\n";
    std::ofstream(path_ / "broken.chain") << "const = \n";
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

inline bool imports_from_another_folder(std::string_view script) {
  const auto is_letter = [](char written, char lower) { return (written | ' ') == lower; };
  if (!std::ranges::contains_subrange(script, std::string_view("import"), is_letter)) return false;
  const SourceFile file("", "", std::string(script));
  Diagnostics ignored;
  const std::optional<ast::Script> tree = parse(file, ignored);
  return tree && std::ranges::any_of(tree->declarations, [](const ast::Declaration& declaration) {
           if (declaration.kind != ast::Declaration::Kind::import) return false;
           return declaration.value->text.contains('/') || declaration.value->text.contains("..");
         });
}

/// Runs nothing. Gives false, and does not check the script, if it would read files outside a scratch folder.
inline bool check_confined(std::string_view script, Program& program, Diagnostics& diagnostics) {
  static const ScratchFolder scratch;
  if (imports_from_another_folder(script)) return false;
  Checker(program, diagnostics, {}).check_text(scratch.path() / "main.chain", scratch.path(), std::string(script));
  return true;
}

}  // namespace bwchain::fuzz
