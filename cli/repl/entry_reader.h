#pragma once

#include "cli/repl/line_editor.h"

namespace bwchain::cli {

/// Puts the lines of standard input together as a script would.
class EntryReader {
 public:
  /// Is given the entry up to the cursor.
  explicit EntryReader(LineEditor::Complete complete);

  bool is_terminal() const { return editor_.has_value(); }

  /// One entry, or all the declarations that have come in a row, since they may need one another. None at the end.
  std::vector<std::string> next();
  /// Drops the lines that wait, and says whether there were any.
  bool discard_waiting() { return input_.discard(); }

 private:
  std::optional<std::string> line(const std::string& entry_so_far);
  std::optional<std::string> entry();

  LineEditor::Complete complete_;
  Input input_;
  std::optional<LineEditor> editor_;
};

/// Whether it is for the REPL itself, like `:help`.
bool is_prompt_command(std::string_view entry);

}  // namespace bwchain::cli
