#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>
#include <sched.h>

#include "cli/commands.h"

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

void add_command(CLI::App& program, const CommandEntry& entry, Command& command) {
  CLI::App& app = *program.add_subcommand(std::string(entry.name), std::string(entry.summary));
  app.preparse_callback([&](std::size_t) { command.action = entry.action; });
  for (const AddArguments add : entry.arguments) add(app, command);
  refuse_empty_values(app);
  const std::string notes = app.get_footer();
  app.footer(fmt::format("{}{}Examples:\n  {}", notes, notes.empty() ? "" : "\n\n", fmt::join(entry.examples, "\n  ")));
}

}  // namespace

std::expected<Command, ExitStatus> parse_command_line(int count, char** arguments) {
  Command command;
  command.session.threads = available_cores();
  CLI::App app("SAP BW's data flow as a small language.", "bwchain");
  app.set_version_flag("--version", "bwchain " BWCHAIN_VERSION);
  app.require_subcommand(1);
  for (const CommandEntry& entry : commands()) add_command(app, entry, command);
  app.footer("`bwchain COMMAND --help` shows a command's flags, with examples.");
  try {
    if (count == 1) throw CLI::CallForHelp();
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return std::unexpected(app.exit(error) == 0 && count > 1 ? succeeded : wrong_call);
  }
  return command;
}

}  // namespace bwchain::cli
