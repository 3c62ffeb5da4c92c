#pragma once

#include "cli/console.h"

namespace bwchain::cli {

// The commands that do one thing with one script's session. Each ends the program if it succeeds.
ExitStatus run_script(const Command& command, Console& console);
ExitStatus check_script(const Command& command, Console& console);
ExitStatus print_status(const Command& command, Console& console);
ExitStatus resume_chain(const Command& command, Console& console);
ExitStatus raise_event(const Command& command, Console& console);
ExitStatus back_up(const Command& command, Console& console);

}  // namespace bwchain::cli
