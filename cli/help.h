#pragma once

#include "cli/commands.h"

namespace bwchain::cli {

std::string program_help();
std::string command_help(const CommandEntry& entry);

/// For a command line that the parser has refused for `cause`. It names a word that is no command or flag, if there
/// is one, and says where help is.
std::string mistake_message(std::span<const std::string> words, std::string_view cause);

}  // namespace bwchain::cli
