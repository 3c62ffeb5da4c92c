#include "cli/completion/completion.h"

#include <set>

#include "cli/completion/names.h"
#include "cli/usage.h"
#include "compiler/source/characters.h"
#include "compiler/source/excerpt.h"

namespace bwchain::cli {
namespace {

constexpr std::pair<std::string_view, std::string_view> scripts[] = {
#include "completion_scripts.inc"
};

/// What the words between the command and the cursor have settled.
struct Place {
  Place(const Usage& usage, std::span<const std::string> words) {
    auto positional = usage.positionals.begin();
    for (const std::string& word : words) {
      if (std::exchange(waiting_flag, nullptr)) continue;
      if (takes_flags && word.starts_with('-')) {
        const Argument* flag = usage.flag_named(word);
        if (flag && !flag->value.empty()) waiting_flag = flag;
        takes_flags = word != "--";
      } else if (positional != usage.positionals.end()) {
        if (positional->value == "SCRIPT") script = word;
        if (!positional->repeats) ++positional;
      }
    }
    if (positional != usage.positionals.end()) next_positional = &*positional;
  }

  const Argument* waiting_flag = nullptr;
  const Argument* next_positional = nullptr;
  bool takes_flags = true;
  std::string script;
};

std::string offer(const std::vector<Candidate>& candidates, std::string_view typed) {
  std::string lines = "words";
  const std::string start = lower_case(typed);
  std::set<std::string_view> seen;
  for (const auto& [word, description] : candidates) {
    if (lower_case(word).starts_with(start) && printable(word) == word && seen.insert(word).second)
      lines += fmt::format("\n{}\t{}", word, printable(description));
  }
  return lines;
}

std::string offer_commands(std::string_view typed) {
  if (typed.starts_with('-'))
    return offer({{"--help", "Lists the commands"}, {"--version", "Prints the version"}}, typed);
  std::vector<Candidate> names;
  for (const CommandEntry& entry : commands()) names.push_back({std::string(entry.name), std::string(entry.summary)});
  return offer(names, typed);
}

std::string offer_flags(const Usage& usage, std::string_view typed) {
  std::vector<Candidate> names;
  names.reserve(usage.flags.size());
  for (const Argument& flag : usage.flags) names.push_back({flag.names.back(), flag.help});
  return offer(names, typed);
}

std::string offer_values(const Argument& argument, const std::string& script, std::string_view typed) {
  if (argument.value == "SCRIPT" || argument.value == "PATH") return "scripts";
  if (argument.value == "FILE") return "files";
  if (argument.value == "DIR") return "folders";
  if (argument.choices.empty() && !script.empty())
    return offer(names_in(script, argument.value, lower_case(typed)), typed);
  std::vector<Candidate> choices;
  choices.reserve(argument.choices.size());
  for (const std::string& choice : argument.choices) choices.push_back({choice});
  return offer(choices, typed);
}

std::string answer(std::span<const std::string> words) {
  if (words.size() < 2) return offer_commands(words.empty() ? "" : words.front());
  const std::string_view typed = words.back();
  const CommandEntry* entry = command_named(words.front());
  if (!entry) return offer({}, typed);
  const Usage usage = usage_of(*entry);
  const Place place(usage, words.subspan(1, words.size() - 2));
  if (place.waiting_flag) return offer_values(*place.waiting_flag, place.script, typed);
  if (place.next_positional && !(place.takes_flags && typed.starts_with('-')))
    return offer_values(*place.next_positional, place.script, typed);
  const std::size_t equals = typed.find('=');
  const Argument* flag = equals == std::string_view::npos ? nullptr : usage.flag_named(typed.substr(0, equals));
  return flag ? offer_values(*flag, place.script, typed.substr(equals + 1)) : offer_flags(usage, typed);
}

}  // namespace

ExitStatus print_completion_script(const Command& command, Console& console) {
  for (const auto& [name, text] : scripts) {
    if (name == "bwchain." + command.shell) console.result(text.substr(0, text.size() - 1));
  }
  return succeeded;
}

ExitStatus print_candidates(const Command& command, Console& console) {
  console.result(answer(command.words));
  return succeeded;
}

}  // namespace bwchain::cli
