#pragma once

#include "cli/repl/line_editor.h"
#include "cli/repl/screen.h"
#include "runtime/session/dialogue.h"

namespace bwchain::cli {

/// What the entries of one REPL work on.
struct Prompt {
  Prompt(const Command& given, Console& output);

  /// Anything but a command such as `:help`.
  void enter(std::string text);
  void tell_time_since(std::chrono::steady_clock::time_point start) const;

  const Command& command;
  Console& console;
  Screen screen;
  Dialogue dialogue;
  bool is_timed = false;
  bool is_over = false;
};

/// `entry` starts with a colon.
void obey(Prompt& prompt, std::string_view entry);

LineEditor::Completions completions(Prompt& prompt, std::string_view text);

}  // namespace bwchain::cli
