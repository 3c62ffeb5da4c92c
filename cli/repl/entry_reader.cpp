#include "cli/repl/entry_reader.h"

#include <unistd.h>

#include "compiler/assist/assist.h"
#include "compiler/assist/continuation.h"
#include "stdlib/primitives/cells.h"

namespace bwchain::cli {
namespace {

bool says_nothing(std::string_view line) {
  const std::size_t start = line.find_first_not_of(" \t");
  return start == std::string_view::npos || line[start] == '#';
}

}  // namespace

bool is_prompt_command(std::string_view entry) { return without_blanks(entry).starts_with(':'); }

EntryReader::EntryReader(LineEditor::Complete complete) : complete_(std::move(complete)) {
  if (isatty(STDIN_FILENO) && isatty(STDERR_FILENO)) editor_.emplace(input_);
}

std::optional<std::string> EntryReader::line(const std::string& entry_so_far) {
  if (!editor_) return input_.line();
  return editor_->line(entry_so_far.empty() ? "bw> " : "... ", [&](std::string_view line) {
    LineEditor::Completions found = complete_(entry_so_far + std::string(line));
    found.start -= std::min(found.start, entry_so_far.size());
    return found;
  });
}

std::optional<std::string> EntryReader::entry() {
  std::string text;
  bool is_open = false;
  while (std::optional<std::string> next = line(text)) {
    if (text.empty() && next->starts_with("\xEF\xBB\xBF")) next->erase(0, 3);
    if (text.empty() && says_nothing(*next)) continue;
    const bool is_continued = next->ends_with('\\');
    if (is_continued) next->pop_back();
    text += *next;
    if (!is_continued) {
      if (is_prompt_command(text)) return text;
      // The rows of a long table need no second look at all that is above them.
      const bool is_row = is_open && without_blanks(*next).starts_with('|') && !next->contains('}');
      is_open = is_row || is_unfinished(text);
      const bool is_closed = !is_open && without_blanks(text).ends_with(';');
      if (is_closed) return text;
      // `delete orders` must not run before the `where` on its next line.
      const std::string_view ahead = input_.upcoming(!editor_);
      if (is_prompt_command(ahead) || (!is_open && !goes_on_with(text, ahead))) return text;
    }
    text += '\n';
  }
  return text.empty() ? std::nullopt : std::optional(text);
}

std::vector<std::string> EntryReader::next() {
  std::vector<std::string> entries;
  while (std::optional<std::string> text = entry()) {
    if (editor_ && !text->starts_with(' ')) editor_->remember(*text);
    const std::string& last = entries.emplace_back(std::move(*text));
    if (!starts_declaration(last) || without_blanks(last).ends_with(';') ||
        !starts_declaration(input_.upcoming(!editor_)))
      break;
  }
  return entries;
}

}  // namespace bwchain::cli
