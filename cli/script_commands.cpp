#include "cli/script_commands.h"

#include <cstdio>
#include <cstdlib>

namespace bwchain::cli {
namespace {

/// Giving gigabytes back piece by piece takes longer than leaving them to the system.
[[noreturn]] void finish(Session& session) {
  session.close();
  std::quick_exit(std::fflush(stdout) == 0 ? succeeded : failed);
}

void print_warnings(const Session& session, const Console& console) {
  fmt::print(stderr, "{}", session.warnings().render(console.has_colour()));
}

}  // namespace

ExitStatus run_script(const Command& command, Console& console) {
  Session session(command.paths.front(), command.session);
  print_warnings(session, console);
  if (command.processes) {
    session.run_text("-e", *command.processes, console);
  } else if (!command.chain.empty()) {
    session.run_chain(command.chain, console);
  } else if (session.program().processes.empty()) {
    console.warning("the script has no top-level process; name a chain, or give processes with -e");
  } else {
    session.run(console);
  }
  finish(session);
}

ExitStatus check_script(const Command& command, Console& console) {
  Session session(command.paths.front(), command.session);
  print_warnings(session, console);
  console.note(fmt::format("{}: no mistakes", command.paths.front().string()));
  finish(session);
}

ExitStatus print_status(const Command& command, Console& console) {
  Session session(command.paths.front(), command.session);
  if (!command.lists_only_chains) session.status(command.checks_files, console);
  if (command.lists_only_chains) {
    session.chain_status(console);
  } else if (command.format == OutputFormat::table && !session.program().chains.empty()) {
    // A program that reads CSV or JSON gets one table.
    console.result("");
    session.chain_status(console);
  }
  finish(session);
}

ExitStatus resume_chain(const Command& command, Console& console) {
  Session session(command.paths.front(), command.session);
  session.resume_chain(command.chain, console);
  finish(session);
}

ExitStatus raise_event(const Command& command, Console& console) {
  Session session(command.paths.front(), command.session);
  session.raise(command.event, console);
  finish(session);
}

ExitStatus back_up(const Command& command, Console& console) {
  Session session(command.paths.front(), command.session);
  session.back_up(command.backup_folder, console);
  finish(session);
}

}  // namespace bwchain::cli
