#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

#include "cli/repl/input.h"

struct editline;
struct history;

namespace bwchain::cli {

/// Reads lines from a terminal, with editing, history and completion. All use of libedit is here.
class LineEditor {
 public:
  struct Completions {
    std::size_t start = 0;  ///< Of the word that they would replace.
    std::vector<std::string> words;
  };
  /// Is given the line up to the cursor.
  using Complete = std::function<Completions(std::string_view line)>;

  explicit LineEditor(Input& input);

  /// Nothing after Ctrl-D. Ctrl-C throws `Interrupted`.
  std::optional<std::string> line(std::string prompt, const Complete& complete);
  void remember(const std::string& entry);

 private:
  static LineEditor& of(editline* editor);
  int read_character(wchar_t& character);
  unsigned char complete();
  void load_history();

  Input& input_;
  std::string prompt_;
  const Complete* complete_ = nullptr;
  std::exception_ptr failure_;
  std::filesystem::path history_file_;
  std::unique_ptr<struct history, void (*)(struct history*)> history_;
  std::unique_ptr<editline, void (*)(editline*)> editor_;
};

}  // namespace bwchain::cli
