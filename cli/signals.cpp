#include "cli/signals.h"

#include <unistd.h>

#include <csignal>

#include "cli/command.h"

namespace bwchain::cli {
namespace {

constinit StopFlags flags;

void stop(int signal) {
  if (signal == SIGTERM) flags.terminated = true;
  if (!flags.winds_down.exchange(true) || !flags.interrupted.exchange(true)) return;
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
}

}  // namespace

StopFlags& stop_flags() { return flags; }

void survive_ctrl_c() {
  (void)std::signal(SIGINT, [](int) { flags.interrupted = true; });
}

void handle_signals() {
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

}  // namespace bwchain::cli
