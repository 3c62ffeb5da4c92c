#pragma once

#include <span>

#include "cli/arguments.h"

namespace bwchain::cli {

struct CommandEntry {
  std::string_view name;
  Action action;
  std::string_view summary;
  std::vector<AddArguments> arguments;
  /// Lines for a shell, which `--help` shows.
  std::vector<std::string_view> examples;
};

/// In the order in which `--help` lists them.
std::span<const CommandEntry> commands();

/// Null if there is none.
const CommandEntry* command_named(std::string_view name);

}  // namespace bwchain::cli
