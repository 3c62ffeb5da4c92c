#include "cli/repl/line_editor.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <histedit.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <clocale>
#include <csignal>
#include <ranges>

#include "cli/repl/fitted_table.h"
#include "compiler/source/characters.h"
#include "compiler/source/excerpt.h"

namespace bwchain::cli {
namespace {

constexpr int remembered_entries = 2000;

std::atomic<bool> is_back_in_foreground = false;

std::filesystem::path history_path() {
  const char* const state = std::getenv("XDG_STATE_HOME");
  const char* const home = std::getenv("HOME");
  if (state && *state) return std::filesystem::path(state) / "bwchain/history";
  return home && *home ? std::filesystem::path(home) / ".local/state/bwchain/history" : "";
}

EditLine* new_editor() {
  // Scripts are UTF-8 whatever the locale, and in another libedit would drop what it cannot decode.
  (void)std::setlocale(LC_CTYPE, "C.UTF-8");
  return el_init("bwchain", stdin, stderr, stderr);
}

std::string_view common_start(std::span<const std::string> words) {
  std::string_view common = words.front();
  for (const std::string& word : words) common = {common.begin(), std::ranges::mismatch(common, word).in1};
  std::size_t whole = 0;
  while (whole < common.size() && first_character(common.substr(whole)).valid)
    whole += first_character(common.substr(whole)).size;
  return common.substr(0, whole);
}

void list_in_columns(std::span<const std::string> words) {
  constexpr std::size_t most_lines = 12;
  const std::size_t width = std::ranges::max(words | std::views::transform(width_on_screen)) + 2;
  const std::size_t columns = std::max<std::size_t>(1, screen_size(STDERR_FILENO).columns / width);
  std::string text;
  for (const auto line : words | std::views::chunk(columns) | std::views::take(most_lines)) {
    text += '\n';
    for (const std::string& word : line) text += printable(word) + std::string(width - width_on_screen(word), ' ');
  }
  if (words.size() > columns * most_lines) text += fmt::format("\nand {} more", words.size() - (columns * most_lines));
  fmt::print(stderr, "{}\n", text);
}

}  // namespace

LineEditor::LineEditor(Input& input)
    : input_(input),
      history_file_(history_path()),
      history_(history_init(), history_end),
      editor_(new_editor(), el_end) {
  EditLine* const editor = editor_.get();
  el_set(editor, EL_CLIENTDATA, this);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_HIST, history, history_.get());
  el_set(editor, EL_PROMPT, +[](EditLine* e) { return of(e).prompt_.data(); });
  el_set(editor, EL_GETCFN, +[](EditLine* e, wchar_t* character) { return of(e).read_character(*character); });
  el_set(editor, EL_ADDFN, "complete", "Completes a word", +[](EditLine* e, int) { return of(e).complete(); });
  for (const auto& [keys, action] : {std::pair("^I", "complete"),
                                     {"^R", "em-inc-search-prev"},
                                     {"^W", "ed-delete-prev-word"},
                                     {"\\e[3~", "ed-delete-next-char"},
                                     {"\\e[1~", "ed-move-to-beg"},
                                     {"\\e[4~", "ed-move-to-end"},
                                     {"\\e[1;5C", "em-next-word"},
                                     {"\\e[1;5D", "ed-prev-word"}}) {
    el_set(editor, EL_BIND, keys, action, nullptr);
  }
  el_source(editor, nullptr);
  load_history();
  (void)std::signal(SIGCONT, [](int) { is_back_in_foreground = true; });
  input.after_signal = [editor] {
    if (is_back_in_foreground.exchange(false)) el_set(editor, EL_REFRESH);
  };
}

LineEditor& LineEditor::of(EditLine* editor) {
  void* self = nullptr;
  el_get(editor, EL_CLIENTDATA, &self);
  return *static_cast<LineEditor*>(self);
}

void LineEditor::load_history() {
  HistEvent event;
  history(history_.get(), &event, H_SETSIZE, remembered_entries);
  history(history_.get(), &event, H_SETUNIQUE, 1);
  if (history(history_.get(), &event, H_LOAD, history_file_.c_str()) > 2 * remembered_entries)
    history(history_.get(), &event, H_SAVE, history_file_.c_str());
}

/// Each entry is appended at once, so that prompts side by side keep each other's. Without a home, none is kept.
void LineEditor::remember(const std::string& entry) {
  HistEvent event;
  if (history(history_.get(), &event, H_ENTER, entry.c_str()) != 1 || history_file_.empty()) return;
  std::error_code ignored;
  std::filesystem::create_directories(history_file_.parent_path(), ignored);
  const int descriptor = open(history_file_.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0) return;
  const std::unique_ptr<FILE, int (*)(FILE*)> file(fdopen(descriptor, "a"), std::fclose);
  const std::unique_ptr<History, void (*)(History*)> newest(history_init(), history_end);
  history(newest.get(), &event, H_SETSIZE, 1);
  history(newest.get(), &event, H_ENTER, entry.c_str());
  if (file) history(newest.get(), &event, H_SAVE_FP, file.get());
}

int LineEditor::read_character(wchar_t& character) {
  try {
    std::string bytes;
    while (const std::optional<char> byte = input_.byte()) {
      const Character read = first_character(bytes += *byte);
      if (!read.valid && bytes.size() < longest_character && !input_.pending().empty()) continue;
      character = read.valid ? static_cast<wchar_t>(read.code) : L'\uFFFD';
      return 1;
    }
    return 0;
  } catch (...) {
    failure_ = std::current_exception();
    return -1;
  }
}

unsigned char LineEditor::complete() {
  const LineInfo& shown = *el_line(editor_.get());
  const std::string line(shown.buffer, shown.cursor);
  const bool is_pasted = input_.pending().find_first_not_of("\t\r\n") != std::string_view::npos;
  if (is_pasted || line.find_first_not_of(' ') == std::string::npos) {
    el_insertstr(editor_.get(), is_pasted ? "\t" : "  ");
    return CC_REFRESH;
  }
  const auto [start, words] = (*complete_)(line);
  if (words.empty()) return CC_REFRESH_BEEP;
  const std::string common(common_start(words));
  if (words.size() > 1 && common.size() <= line.size() - start) {
    list_in_columns(words);
    return CC_REDISPLAY;
  }
  el_deletestr(editor_.get(), static_cast<int>(count_characters(line.substr(start))));
  el_insertstr(editor_.get(), common.c_str());
  return CC_REFRESH;
}

std::optional<std::string> LineEditor::line(std::string prompt, const Complete& complete) {
  prompt_ = std::move(prompt);
  complete_ = &complete;
  // Left to itself, libedit shows the prompt first, and the terminal would echo what is typed at once.
  el_set(editor_.get(), EL_PREP_TERM, 1);
  is_back_in_foreground = false;
  int size = 0;
  const char* const text = el_gets(editor_.get(), &size);
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  if (!text) {
    fmt::print(stderr, "\n");
    return std::nullopt;
  }
  const std::string_view line = text;
  return std::string(line.substr(0, line.size() - (line.ends_with('\n') ? 1 : 0)));
}

}  // namespace bwchain::cli
