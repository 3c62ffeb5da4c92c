#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// Takes BWCHAIN_TOKEN out of the environment, so that no program which a script starts inherits it.
std::optional<std::string> take_token();

/// Returns once the session's `winds_down` has been set, and what was under way has ended.
ExitStatus serve(const Command& command, Console& console);

}  // namespace bwchain::cli
