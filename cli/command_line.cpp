#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <sched.h>

#include "cli/completion/completion.h"
#include "cli/help.h"
#include "cli/usage.h"

namespace bwchain::cli {
namespace {

unsigned available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/// An unset variable of the shell would otherwise pass for an argument that was left out, and run something else.
void refuse_empty_values(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    if (option->get_expected_max() == 1)
      option->check([](const std::string& value) -> std::string { return value.empty() ? "it is empty" : ""; });
  }
}

CLI::App& add_command(CLI::App& program, const CommandEntry& entry, Command& command) {
  CLI::App& app = *program.add_subcommand(std::string(entry.name));
  app.set_help_flag();
  app.preparse_callback([&](std::size_t) { command.action = entry.action; });
  for (const AddArguments add : entry.arguments) add(app, command);
  refuse_empty_values(app);
  app.set_help_flag("-h,--help", "Prints this help");
  app.formatter_fn([&](const CLI::App*, const std::string&, CLI::AppFormatMode) { return command_help(entry); });
  return app;
}

Argument argument_of(const CLI::Option& option) {
  Argument argument{
      .help = option.get_description(), .is_required = option.get_required(), .repeats = option.get_expected_max() > 1};
  if (option.get_positional()) argument.names.push_back(option.get_single_name());
  for (const std::string& name : option.get_snames()) argument.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) argument.names.push_back("--" + name);
  if (option.get_items_expected_max() == 0) return argument;

  if (!option.get_default_str().empty()) argument.help += fmt::format("; {} by default", option.get_default_str());
  // The parser tells the choices only as part of a type's name: "TEXT:{table,csv}".
  const std::string type = option.get_type_name();
  if (const std::size_t start = type.find(":{"); start != std::string::npos)
    argument.choices = CLI::detail::split(type.substr(start + 2, type.find('}') - start - 2), ',');
  argument.value = type.substr(0, type.find(':'));
  if (argument.value == "INT" || argument.value == "UINT") argument.value = "N";
  if (argument.value == "TEXT" && option.get_positional()) argument.value = argument.names.front();
  return argument;
}

}  // namespace

Usage usage_of(const CommandEntry& entry) {
  Command unused;
  CLI::App program;
  const CLI::App& app = add_command(program, entry, unused);
  Usage usage{.notes = app.get_footer()};
  for (const CLI::Option* option : app.get_options())
    (option->get_positional() ? usage.positionals : usage.flags).push_back(argument_of(*option));
  return usage;
}

std::expected<Command, ExitStatus> parse_command_line(int count, char** arguments) {
  const std::vector<std::string> words(arguments + std::min(count, 1), arguments + count);
  Command command;
  command.session.threads = available_cores();
  if (!words.empty() && words.front() == completion_request) {
    command.action = print_candidates;
    command.words.assign(words.begin() + 1, words.end());
    return command;
  }
  CLI::App app("", "bwchain");
  app.set_version_flag("--version", "bwchain " BWCHAIN_VERSION);
  app.require_subcommand(1);
  for (const CommandEntry& entry : commands()) add_command(app, entry, command);
  app.formatter_fn([](const CLI::App*, const std::string&, CLI::AppFormatMode) { return program_help(); });
  app.failure_message([&](const CLI::App*, const CLI::Error& error) { return mistake_message(words, error.what()); });
  try {
    count == 1 ? app.parse("repl") : app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return std::unexpected(app.exit(error) == 0 ? succeeded : wrong_call);
  }
  return command;
}

}  // namespace bwchain::cli
