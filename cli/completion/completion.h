#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// The shells' scripts know no command or flag. They call `bwchain __complete WORD...`, where the last word is the
/// one under the cursor.
constexpr std::string_view completion_request = "__complete";

ExitStatus print_completion_script(const Command& command, Console& console);

/// The first line is `scripts`, `files` or `folders`, which the shell then finds itself, or `words`. After `words`
/// comes a line for each candidate, with a tab and a description. Of `--flag=value`, a candidate is only the value.
ExitStatus print_candidates(const Command& command, Console& console);

}  // namespace bwchain::cli
