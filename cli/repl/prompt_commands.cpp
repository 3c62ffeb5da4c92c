#include "cli/repl/prompt_commands.h"

#include <unistd.h>

#include <charconv>
#include <ranges>

#include "cli/testing/test_runner.h"
#include "compiler/assist/assist.h"
#include "compiler/explain/explain.h"
#include "compiler/source/characters.h"
#include "runtime/session/overview.h"
#include "stdlib/primitives/cells.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain::cli {
namespace {

struct PromptCommand {
  std::string_view name;
  std::string_view argument;  ///< In brackets if it is optional.
  std::string_view help;
  void (*action)(Prompt&, std::string_view argument);
};

std::span<const PromptCommand> prompt_commands();

const Program& program_of(Prompt& prompt) { return prompt.dialogue.session().program(); }

void show_lines(Prompt& prompt, std::string_view text) {
  prompt.console.result(text.substr(0, text.find_last_not_of('\n') + 1));
}

std::vector<std::string> names_like(const Program& program, std::string_view start) {
  std::vector<std::string> names = help_topics(program);
  std::erase_if(names, [&](const std::string& name) { return !name.starts_with(lower_case(start)); });
  return names;
}

std::vector<std::string> files_like(const Program& program, std::string_view start) {
  const std::string_view folder = start.substr(0, start.rfind('/') + 1);
  std::vector<std::string> paths;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(program.files.front().folder() / folder, ignored)) {
    const std::string path =
        fmt::format("{}{}{}", folder, entry.path().filename().string(), entry.is_directory(ignored) ? "/" : "");
    if (path.starts_with(start)) paths.push_back(path);
  }
  std::ranges::sort(paths);
  return paths;
}

void help(Prompt& prompt, std::string_view name) {
  if (name.empty()) {
    prompt.console.result(
        "Type an expression, a table's name, a process or a declaration. Tab completes, and Ctrl-C stops.\n");
    for (const PromptCommand& each : prompt_commands())
      prompt.console.result(fmt::format("  {:16}{}", fmt::format("{} {}", each.name, each.argument), each.help));
    return prompt.console.result("\nTry: select * from csv(\"items.csv\") limit 5");
  }
  if (const std::optional<std::string> text = help_on(program_of(prompt), name)) return show_lines(prompt, *text);
  const std::optional<std::string> meant = closest(name, help_topics(program_of(prompt)));
  throw ProcessError("nothing is called `{}`{}", name, meant ? fmt::format("; did you mean `{}`?", *meant) : "");
}

void describe(Prompt& prompt, std::string_view name) {
  const Workers workers(1, *prompt.command.session.interrupted);
  if (name.find_first_of("( ") != std::string_view::npos && !name.starts_with('`') && !name.contains("->"))
    return describe_fields(prompt.dialogue.columns_of(std::string(name)), prompt.screen, workers);
  std::string bare = lower_case(name);
  std::erase(bare, '`');
  if (!describe_table(program_of(prompt), bare, prompt.screen, workers)) help(prompt, name);
}

void run_tests(Prompt& prompt, const std::function<bool(const Test&)>& is_chosen) {
  std::size_t count = 0;
  std::size_t failures = 0;
  for (const Test& test : program_of(prompt).tests | std::views::filter(is_chosen)) {
    ++count;
    failures += run_and_show(prompt.dialogue.session(), test, prompt.command, prompt.console) ? 0 : 1;
  }
  if (count == 0) throw ProcessError("no test was found");
  if (failures > 0) throw ProcessError("{} of {} failed", failures, counted(count, "test"));
}

void time(Prompt& prompt, std::string_view entry) {
  if (entry.empty())
    return prompt.console.note((prompt.is_timed = !prompt.is_timed) ? "timing is on" : "timing is off");
  const auto start = std::chrono::steady_clock::now();
  entry.starts_with(':') && !entry.starts_with(":ti") ? obey(prompt, entry) : prompt.enter(std::string(entry));
  if (!prompt.is_timed) prompt.tell_time_since(start);
}

void set_rows(Prompt& prompt, std::string_view count) {
  std::size_t rows = 0;
  const bool is_number = std::from_chars(count.begin(), count.end(), rows).ptr == count.end() && rows > 0;
  if (!is_number && !count.empty() && count != "all") throw ProcessError("`:rows` takes a number from 1, or `all`");
  prompt.screen.shows_all = count == "all";
  prompt.screen.most_rows = is_number ? std::optional(rows) : std::nullopt;
}

std::span<const PromptCommand> prompt_commands() {
  using Text = std::string_view;
  static const PromptCommand all[] = {
      {":help", "[NAME]", "explains a function, verb, setting, type or object", help},
      {":objects", "", "lists the objects, DTPs and chains",
       [](Prompt& p, Text) { p.dialogue.session().with_run(p.screen, list_objects); }},
      {":describe", "NAME", "shows a table's fields, and what fills and reads it", describe},
      {":explain", "NAME", "shows the steps of a DTP, and where each field comes from",
       [](Prompt& p, Text name) { show_lines(p, explain(program_of(p), name)); }},
      {":reload", "", "reads the script again, and keeps the data",
       [](Prompt& p, Text) { p.dialogue.reload(p.screen); }},
      {":forget", "NAME", "drops a declaration or variable that you have typed",
       [](Prompt& p, Text name) { p.dialogue.forget(name, p.screen); }},
      {":reset", "", "empties all stores in memory", [](Prompt& p, Text) { p.dialogue.reset(p.screen); }},
      {":run", "", "runs the script's top-level processes",
       [](Prompt& p, Text) { p.dialogue.session().run(p.screen); }},
      {":test", "[TEXT]", "runs the tests, or those whose names hold the text",
       [](Prompt& p, Text text) { run_tests(p, [&](const Test& test) { return test.name.contains(text); }); }},
      {":time", "[ENTRY]", "times one entry, or switches timing on and off", time},
      {":rows", "[N|all]", "shows that many rows of a table; by default as many as fit", set_rows},
      {":quit", "", "leaves, as Ctrl-D does", [](Prompt& p, Text) { p.is_over = true; }},
  };
  return all;
}

std::vector<std::string> command_names(std::string_view start) {
  std::vector<std::string> names;
  for (const PromptCommand& each : prompt_commands()) {
    if (each.name.starts_with(start)) names.emplace_back(each.name);
  }
  return names;
}

}  // namespace

Prompt::Prompt(const Command& given, Console& output)
    : command(given),
      console(output),
      screen(given, output),
      dialogue(given.paths.empty() ? std::nullopt : std::optional(given.paths.front()), given.session) {
  try {
    dialogue.read_script(screen);
  } catch (const ScriptError& mistakes) {
    if (!isatty(STDIN_FILENO) || given.paths.empty()) throw;
    console.error(mistakes);
    console.warning("the script is not in force; mend it, and type :reload");
  }
}

void Prompt::enter(std::string text) {
  const std::string_view word = without_blanks(text);
  const bool is_command = (word == "help" || word == "quit" || word == "exit") && !help_on(program_of(*this), word) &&
                          !std::ranges::contains(dialogue.variables(), word, &PromptVariable::name);
  if (is_command) return obey(*this, word == "help" ? ":help" : ":quit");
  const std::vector<std::string> tests = dialogue.enter(std::move(text), screen);
  if (!tests.empty()) run_tests(*this, [&](const Test& test) { return std::ranges::contains(tests, test.name); });
}

void Prompt::tell_time_since(std::chrono::steady_clock::time_point start) const {
  fmt::print(stderr, "{:.1f} ms\n", 1000 * seconds_since(start));
}

void obey(Prompt& prompt, std::string_view entry) {
  entry = without_blanks(entry);
  if (entry.ends_with(';')) entry.remove_suffix(1);
  const std::string_view name = entry.substr(0, entry.find_first_of(" \t\n"));
  const std::string_view argument = without_blanks(entry.substr(name.size()));
  // Any start of a name will do, if no other has it.
  const std::vector<std::string> names = command_names(lower_case(name));
  if (names.size() != 1) {
    const std::optional<std::string> meant = closest(name, command_names(""));
    throw ProcessError("there is no command `{}`; {}", name,
                       meant ? fmt::format("did you mean `{}`?", *meant) : "`:help` lists them");
  }
  const PromptCommand& command = *std::ranges::find(prompt_commands(), names.front(), &PromptCommand::name);
  if (!command.argument.starts_with('[') && command.argument.empty() != argument.empty())
    throw ProcessError("write it as `{}`", without_blanks(fmt::format("{} {}", command.name, command.argument)));
  command.action(prompt, argument);
}

LineEditor::Completions completions(Prompt& prompt, std::string_view text) {
  const std::size_t blank = text.find(' ');
  const bool is_command = text.starts_with(':');
  if (is_command && blank == std::string_view::npos) {
    std::vector<std::string> names = command_names(text);
    if (names.size() == 1) names.front() += ' ';
    return {0, std::move(names)};
  }
  const std::size_t quote = text.rfind('"');
  if (quote != std::string_view::npos && text.substr(0, quote).ends_with('('))
    return {quote + 1, files_like(program_of(prompt), text.substr(quote + 1))};
  if (is_command && !text.starts_with(":ti")) {
    const std::size_t start = text.rfind(' ') + 1;
    std::vector<std::string> names = names_like(program_of(prompt), text.substr(start));
    return {start, std::move(names)};
  }

  const std::size_t skipped = is_command ? blank + 1 : 0;
  std::string before;
  for (const PromptVariable& variable : prompt.dialogue.variables())
    before += fmt::format("let `{}` = 0\n", variable.name);
  LineEditor::Completions found;
  // What starts an entry may also be a value or a table.
  for (const std::string_view verb : {"", "print ", "export "}) {
    const std::string whole = fmt::format("{}{}{}", before, verb, text.substr(skipped));
    const Completion completion = complete(program_of(prompt), whole, whole.size());
    found.start = text.size() - std::min(text.size(), whole.size() - completion.start);
    for (const Symbol& candidate : completion.candidates) found.words.push_back(candidate.name);
    if (!found.words.empty() && text.find(' ', skipped) != std::string_view::npos) break;
  }
  std::ranges::sort(found.words);
  found.words.erase(std::ranges::unique(found.words).begin(), found.words.end());
  return found;
}

}  // namespace bwchain::cli
