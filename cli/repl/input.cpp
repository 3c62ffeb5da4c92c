#include "cli/repl/input.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "cli/signals.h"
#include "compiler/source/script_files.h"
#include "runtime/table/parallel.h"

namespace bwchain::cli {

bool Input::fill(bool waits) {
  // A signal that comes just before the wait is noticed after this long.
  constexpr int patience_ms = 250;
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  while (!has_ended_ && poll(&input, 1, waits ? patience_ms : 0) <= 0) {
    if (!waits) return false;
    if (stop_flags().interrupted) throw Interrupted();
    after_signal();
  }
  if (has_ended_) return false;
  buffer_.erase(0, std::exchange(position_, 0));
  if (buffer_.size() > longest_script) throw std::length_error("a line of the input has more than 64 MiB");
  std::array<char, 1 << 16> bytes{};
  const ssize_t size = read(STDIN_FILENO, bytes.data(), bytes.size());
  has_ended_ = size <= 0;
  if (!has_ended_) buffer_.append(bytes.data(), static_cast<std::size_t>(size));
  return !has_ended_;
}

std::optional<char> Input::byte() {
  if (position_ == buffer_.size() && !fill(true)) return std::nullopt;
  return buffer_[position_++];
}

std::optional<std::string> Input::line() {
  std::size_t end = 0;
  while ((end = buffer_.find('\n', position_)) == std::string::npos && fill(true)) {
  }
  if (position_ == buffer_.size()) return std::nullopt;
  std::string line = buffer_.substr(position_, end - position_);
  position_ = std::min(position_ + line.size() + 1, buffer_.size());
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

std::string_view Input::upcoming(bool waits) {
  for (std::size_t skipped = 0;;) {
    const std::string_view rest = std::string_view(buffer_).substr(position_ + skipped);
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    const bool is_whole = line.size() < rest.size();
    const std::size_t size = line.size();
    const std::size_t start = line.find_first_not_of(" \t");
    const bool says_something = start != std::string_view::npos && line[start] != '#';
    if (!is_whole && fill(waits)) continue;
    if (says_something) return std::string_view(buffer_).substr(position_ + skipped + start, size - start);
    if (!is_whole) return {};
    skipped += size + 1;
  }
}

std::string_view Input::pending() {
  if (position_ == buffer_.size()) fill(false);
  return std::string_view(buffer_).substr(position_);
}

bool Input::discard() {
  // A writer that never pauses must not hold it here.
  constexpr int most_reads = 1024;
  const bool had_any = !upcoming(false).empty();
  for (int read = 0; read < most_reads && !pending().empty(); ++read) position_ = buffer_.size();
  return had_any;
}

}  // namespace bwchain::cli
