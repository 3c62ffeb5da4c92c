#pragma once

#include <expected>

#include "cli/command.h"

namespace bwchain::cli {

/// The exit status instead, once help or a mistake in the call has been printed.
std::expected<Command, ExitStatus> parse_command_line(int count, char** arguments);

}  // namespace bwchain::cli
