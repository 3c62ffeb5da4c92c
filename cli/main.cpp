#include <cstdio>

#include "cli/command_line.h"
#include "cli/serve.h"
#include "cli/signals.h"

namespace bwchain::cli {
namespace {

ExitStatus perform(Command command) {
  StopFlags& stop = stop_flags();
  command.session.interrupted = &stop.interrupted;
  command.serve.token = take_token();
  stop.winds_down = !command.winds_down_first;
  if (command.winds_down_first) command.session.winds_down = &stop.winds_down;
  set_memory_limit(command.memory_limit ? *command.memory_limit : default_memory_limit());
  handle_signals();
  Console console(command);
  try {
    return command.action(command, console);
  } catch (const ScriptError& mistakes) {
    console.error(mistakes);
    return wrong_call;
  } catch (const std::exception& error) {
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
