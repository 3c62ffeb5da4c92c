#include "cli/standard_input.h"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "cli/signals.h"
#include "runtime/table/parallel.h"

namespace bwchain::cli {
namespace {

bool input_comes_within(int milliseconds) {
  pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
  return poll(&input, 1, milliseconds) > 0;
}

}  // namespace

bool has_input() { return input_comes_within(0); }

bool read_some_input(std::string& text) {
  // A signal ends `poll`, and the limit covers one that comes just before it.
  constexpr int longest_wait = 1000;
  do {
    if (stop_flags().interrupted) throw Interrupted();
  } while (!input_comes_within(longest_wait));
  std::array<char, std::size_t{1} << 16> bytes;
  const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count < 0) throw std::system_error(errno, std::generic_category(), "cannot read standard input");
  text.append(bytes.data(), count);
  return count > 0;
}

}  // namespace bwchain::cli
