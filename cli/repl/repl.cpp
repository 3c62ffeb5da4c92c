#include "cli/repl/repl.h"

#include <fmt/ranges.h>

#include <chrono>

#include "cli/repl/entry_reader.h"
#include "cli/repl/prompt_commands.h"
#include "cli/signals.h"
#include "compiler/assist/continuation.h"

namespace bwchain::cli {
namespace {

class Repl {
 public:
  Repl(const Command& command, Console& console)
      : prompt_(command, console), reader_([this](std::string_view text) { return completions(prompt_, text); }) {}

  ExitStatus run() {
    if (reader_.is_terminal())
      prompt_.console.note("bwchain " BWCHAIN_VERSION ". :help shows what you can type, and Ctrl-D leaves.");
    StopFlags& stop = stop_flags();
    while (!prompt_.is_over && !stop.terminated) {
      show_new_warnings();
      stop.interrupted = false;
      try {
        const std::vector<std::string> entries = reader_.next();
        prompt_.is_over = entries.empty();
        answer(entries);
      } catch (const Interrupted&) {
        reader_.discard_waiting();
        end_line();
      }
    }
    prompt_.dialogue.session().close();
    if (stop.terminated) return failed;
    return reader_.is_terminal() ? succeeded : worst_;
  }

 private:
  void end_line() const {
    if (reader_.is_terminal()) fmt::print(stderr, "\n");
  }

  void show_new_warnings() {
    std::string warnings = prompt_.dialogue.session().warnings().render(prompt_.console.has_colour());
    if (warnings != warnings_) fmt::print(stderr, "{}", warnings);
    warnings_ = std::move(warnings);
  }

  void answer(std::span<const std::string> entries) {
    const std::string together = fmt::format("{}", fmt::join(entries, "\n"));
    if (entries.size() > 1 && prompt_.dialogue.can_declare(together)) return answer(together);
    for (const std::string& entry : entries) {
      if (!stop_flags().interrupted) answer(entry);
    }
  }

  void answer(const std::string& entry) {
    const auto start = std::chrono::steady_clock::now();
    const bool was_timed = prompt_.is_timed;
    bool has_failed = true;
    try {
      is_prompt_command(entry) ? obey(prompt_, entry) : prompt_.enter(entry);
      has_failed = false;
    } catch (const ScriptError& mistakes) {
      prompt_.console.error(mistakes);
      if (goes_on_with("select 1", entry)) prompt_.console.note("to go on with a line, end it with `\\`");
      worst_ = wrong_call;
    } catch (const std::exception& error) {
      if (stop_flags().interrupted) end_line();
      prompt_.console.error(error.what());
      worst_ = std::max(worst_, failed);
    }
    if (was_timed && prompt_.is_timed) prompt_.tell_time_since(start);
    // What was pasted after it may count on its success.
    const bool breaks_off = stop_flags().interrupted || (has_failed && reader_.is_terminal());
    if (breaks_off && reader_.discard_waiting()) prompt_.console.warning("the lines that were waiting are dropped");
  }

  Prompt prompt_;
  EntryReader reader_;
  std::string warnings_;
  ExitStatus worst_ = succeeded;
};

}  // namespace

ExitStatus run_repl(const Command& command, Console& console) {
  survive_ctrl_c();
  return Repl(command, console).run();
}

}  // namespace bwchain::cli
