#pragma once

#include "cli/commands.h"

namespace bwchain::cli {

struct Argument {
  std::vector<std::string> names;  ///< "-q" and "--quiet", or "FILE".
  std::string value;               ///< What it takes, such as "DIR" or "SCRIPT". Empty for a switch.
  std::vector<std::string> choices;
  std::string help;
  bool is_required = false;
  bool repeats = false;
};

/// What a command has declared to the parser, for help and completion.
struct Usage {
  std::vector<Argument> positionals;
  std::vector<Argument> flags;
  std::string notes;

  /// Null if there is none.
  const Argument* flag_named(std::string_view name) const {
    const auto found =
        std::ranges::find_if(flags, [&](const Argument& flag) { return std::ranges::contains(flag.names, name); });
    return found == flags.end() ? nullptr : &*found;
  }
};

Usage usage_of(const CommandEntry& entry);

}  // namespace bwchain::cli
