#pragma once

#include <string>

namespace bwchain::cli {

/// Waits for bytes and appends them. False at the end of the input. Ctrl-C ends the wait, by throwing `Interrupted`.
bool read_some_input(std::string& text);

/// Whether `read_some_input` would return at once.
bool has_input();

}  // namespace bwchain::cli
