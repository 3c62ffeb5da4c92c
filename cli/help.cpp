#include "cli/help.h"

#include <fmt/ranges.h>

#include <ranges>

#include "cli/usage.h"
#include "compiler/source/excerpt.h"

namespace bwchain::cli {
namespace {

std::string row(std::string_view name, std::size_t width, std::string_view text) {
  return name.size() > width ? fmt::format("  {}\n  {:{}}  {}\n", name, "", width, text)
                             : fmt::format("  {:{}}  {}\n", name, width, text);
}

std::string spelling_of(const Argument& flag) {
  const std::string value = flag.choices.empty() ? flag.value : fmt::format("{}", fmt::join(flag.choices, "|"));
  return fmt::format("{}{}{}", fmt::join(flag.names, ", "), value.empty() ? "" : " ", value);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
  const std::optional<std::string> meant = closest(word, known);
  if (meant) return fmt::format("; did you mean `{}`?", *meant);
  const auto longer = std::ranges::find_if(known, [&](const std::string& name) { return name.starts_with(word); });
  return word.size() < 3 || longer == known.end() ? "" : fmt::format("; did you mean `{}`?", *longer);
}

std::string unknown_command(const std::string& word) {
  if (word.ends_with(".chain")) return fmt::format("`{0}` is no command; did you mean `bwchain run {0}`?", word);
  std::vector<std::string> known{"--help", "--version"};
  for (const CommandEntry& entry : commands()) known.emplace_back(entry.name);
  return fmt::format("there is no command `{}`{}", word,
                     suggestion(word == "help" || word == "version" ? "--" + word : word, known));
}

std::optional<std::string> unknown_flag(const CommandEntry& entry, std::span<const std::string> words) {
  const Usage usage = usage_of(entry);
  for (std::size_t i = 0; i < words.size() && words[i] != "--"; ++i) {
    const std::string name = words[i].substr(0, words[i].find('='));
    if (const Argument* flag = usage.flag_named(name)) {
      if (!flag->value.empty() && name == words[i]) ++i;
    } else if (name.starts_with("--")) {
      std::vector<std::string> known;
      for (const Argument& other : usage.flags) known.insert(known.end(), other.names.begin(), other.names.end());
      return fmt::format("`{}` has no flag `{}`{}", entry.name, name, suggestion(name, known));
    }
  }
  return std::nullopt;
}

}  // namespace

std::string program_help() {
  constexpr std::size_t width = 10;
  std::string text = "SAP BW's data flow as a small language.\n\nUsage: bwchain COMMAND [ARGUMENTS]\n\nCommands:\n";
  for (const CommandEntry& entry : commands()) text += row(entry.name, width, entry.summary);
  text += "\nFlags:\n" + row("-h, --help", width, "Prints this, or after a command its flags and examples") +
          row("--version", width, "Prints the version");
  return text + "\nExamples:\n  bwchain init shop\n  bwchain test shop\n  bwchain run --help\n";
}

std::string command_help(const CommandEntry& entry) {
  constexpr std::size_t width = 23;
  const Usage usage = usage_of(entry);
  std::string call = fmt::format("bwchain {}", entry.name);
  std::string text = usage.positionals.empty() ? "" : "\nArguments:\n";
  for (const Argument& positional : usage.positionals) {
    const std::string name = positional.names.front() + (positional.repeats ? "..." : "");
    call += positional.is_required ? " " + name : fmt::format(" [{}]", name);
    text += row(name, width, positional.help);
  }
  text += "\nFlags:\n";
  for (const Argument& flag : usage.flags) text += row(spelling_of(flag), width, flag.help);
  if (!usage.notes.empty()) text += fmt::format("\n{}\n", usage.notes);
  return fmt::format("{}.\n\nUsage: {} [FLAGS]\n{}\nExamples:\n  {}\n", entry.summary, call, text,
                     fmt::join(entry.examples, "\n  "));
}

std::string mistake_message(std::span<const std::string> words, std::string_view cause) {
  const CommandEntry* entry = words.empty() ? nullptr : command_named(words.front());
  if (!entry) {
    return fmt::format("error: {}\n`bwchain --help` lists the commands\n",
                       printable(words.empty() ? std::string(cause) : unknown_command(words.front())));
  }
  return fmt::format("error: {}\n`bwchain {} --help` shows its arguments, with examples\n",
                     printable(unknown_flag(*entry, words.subspan(1)).value_or(std::string(cause))), entry->name);
}

}  // namespace bwchain::cli
