#pragma once

#include <atomic>

namespace bwchain::cli {

/// The flags that Ctrl-C and SIGTERM set. Each signal is firmer than the last: chains wind down, the running processes
/// stop, the program ends at once.
struct StopFlags {
  std::atomic<bool> winds_down = false;
  std::atomic<bool> interrupted = false;
  std::atomic<bool> terminated = false;  ///< One of them was SIGTERM.
};

StopFlags& stop_flags();

void handle_signals();

/// From now on Ctrl-C only interrupts, however often it comes.
void survive_ctrl_c();

}  // namespace bwchain::cli
