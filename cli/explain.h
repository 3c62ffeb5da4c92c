#pragma once

#include "cli/console.h"

namespace bwchain::cli {

ExitStatus print_explanation(const Command& command, Console& console);
ExitStatus print_graph(const Command& command, Console& console);

}  // namespace bwchain::cli
