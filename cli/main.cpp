#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "cli/serve.h"
#include "cli/test_runner.h"

namespace bwchain::cli {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> winds_down = false;

/// Each signal is firmer than the last: chains wind down, the running processes stop, the program ends at once.
void stop(int signal) {
  if (!winds_down.exchange(true) || !interrupted.exchange(true)) return;
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
}

void stop_on_signals() {
  struct sigaction action{};
  action.sa_handler = stop;
  action.sa_flags = SA_RESTART;
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);

  // This is how the system reports a mapped file that it cannot read.
  action.sa_handler = [](int) {
    constexpr std::string_view message =
        "error: a file of the warehouse could not be read; `bwchain status --check` finds it\n";
    [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, message.data(), message.size());
    _exit(failed);
  };
  sigaction(SIGBUS, &action, nullptr);
  // A limit on the size of files should fail the write, as a full disk does.
  action.sa_handler = SIG_IGN;
  sigaction(SIGXFSZ, &action, nullptr);
}

/// Giving gigabytes back piece by piece takes longer than leaving them to the system.
[[noreturn]] void exit_at_once(ExitStatus status) { std::quick_exit(std::fflush(stdout) == 0 ? status : failed); }

ExitStatus print_inferred(const Command& command, Console& console) {
  try {
    std::string script = infer(command.paths.front(), command.infer, Workers(command.session.threads, interrupted));
    script.pop_back();
    console.result(script);
    return succeeded;
  } catch (const ProcessError& error) {
    // The readers advise on the arguments of a script, which are flags here.
    std::string message = error.what();
    for (const std::string_view name : {"encoding", "separator", "sheet", "record"}) {
      if (message.contains(fmt::format("`{}:", name))) message += fmt::format("\nfor `infer`, that is --{}", name);
    }
    throw ProcessError("{}", message);
  }
}

/// A program that reads CSV or JSON gets one table.
void print_status(const Command& command, Session& session, Console& console) {
  if (command.lists_only_chains) return session.chain_status(console);
  session.status(command.checks_files, console);
  if (command.format != OutputFormat::table || session.program().chains.empty()) return;
  console.result("");
  session.chain_status(console);
}

ExitStatus perform(const Command& command, Console& console) {
  if (command.kind == Command::Kind::test) return run_tests(command, console);
  if (command.kind == Command::Kind::infer) return print_inferred(command, console);
  if (command.kind == Command::Kind::serve) return serve(command, console);
  Session session(command.paths.front(), command.session);
  if (command.kind == Command::Kind::check || command.kind == Command::Kind::run)
    fmt::print(stderr, "{}", session.warnings().render(console.has_colour()));
  if (command.kind == Command::Kind::check) {
    console.note(fmt::format("{}: no mistakes", command.paths.front().string()));
  } else if (command.kind == Command::Kind::status) {
    print_status(command, session, console);
  } else if (command.kind == Command::Kind::backup) {
    session.back_up(command.backup_folder, console);
  } else if (command.kind == Command::Kind::resume) {
    session.resume_chain(command.chain, console);
  } else if (command.kind == Command::Kind::raise) {
    session.raise(command.event, console);
  } else if (command.processes) {
    session.run_text("-e", *command.processes, console);
  } else if (!command.chain.empty()) {
    session.run_chain(command.chain, console);
  } else if (session.program().processes.empty()) {
    console.warning("the script has no top-level process; name a chain, or give processes with -e");
  } else {
    session.run(console);
  }
  session.close();
  exit_at_once(succeeded);
}

ExitStatus perform(Command command) {
  command.session.interrupted = &interrupted;
  command.serve.token = take_token();
  // Only a server winds down first.
  winds_down = command.kind != Command::Kind::serve;
  if (!winds_down) command.session.winds_down = &winds_down;
  set_memory_limit(command.memory_limit ? *command.memory_limit : default_memory_limit());
  stop_on_signals();
  Console console(command);
  try {
    return perform(command, console);
  } catch (const ScriptError& mistakes) {
    console.error(mistakes);
    return wrong_call;
  } catch (const std::exception& error) {
    console.take_kept();
    console.error(error.what());
    return failed;
  }
}

}  // namespace
}  // namespace bwchain::cli

int main(int count, char** arguments) {
  using namespace bwchain::cli;
  try {
    const std::expected<Command, ExitStatus> command = parse_command_line(count, arguments);
    return command ? perform(*command) : command.error();
  } catch (const std::exception& error) {
    (void)std::fprintf(stderr, "error: %s\n", error.what());
    return wrong_call;
  }
}
