#pragma once

#include <functional>
#include <optional>
#include <string>

namespace bwchain::cli {

/// Standard input, with a view of what has arrived but is not read yet. Ctrl-C ends a wait with `Interrupted`.
class Input {
 public:
  /// These give nothing at the end.
  std::optional<char> byte();
  std::optional<std::string> line();

  /// The next line that is not blank or a comment, or as much of it as has arrived.
  std::string_view upcoming(bool waits);
  /// What has arrived.
  std::string_view pending();
  /// Drops all that has arrived, and says whether that was anything.
  bool discard();

  /// Is called when a signal has ended a wait.
  std::function<void()> after_signal = [] {};

 private:
  /// False if nothing has come.
  bool fill(bool waits);

  std::string buffer_;
  std::size_t position_ = 0;
  bool has_ended_ = false;
};

}  // namespace bwchain::cli
