#pragma once

#include "cli/console.h"

namespace bwchain::cli {

/// `bwchain lsp`: answers an editor in the Language Server Protocol until it says `exit` or closes the input.
ExitStatus serve_editor(const Command& command, Console& console);

}  // namespace bwchain::cli
