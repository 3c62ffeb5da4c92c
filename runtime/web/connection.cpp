#include "runtime/web/connection.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace bwchain::web {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t longest_head = 64 << 10;
constexpr std::size_t buffer_size = 16 << 10;

bool may_try_again() { return errno == EAGAIN || errno == EINTR; }

}  // namespace

Connection::~Connection() { ::close(socket_); }

void Connection::begin(Phase phase) {
  phase_ = phase;
  start_ = Clock::now();
  deadline_ = start_ + patience;
  read_in_phase_ = 0;
}

void Connection::earn(std::size_t bytes) {
  if (phase_ == Phase::head) return;
  const auto earned = std::chrono::microseconds(bytes * std::micro::den / least_bytes_per_second);
  deadline_ = std::min<Clock::time_point>(deadline_ + earned, Clock::now() + patience);
}

bool Connection::wait_for(short event) const {
  constexpr int slice_in_milliseconds = 100;
  for (pollfd wanted{socket_, event, 0};;) {
    const Clock::time_point now = Clock::now();
    // An answer may acknowledge a commit, so it gets a moment even when the server stops.
    if (now > deadline_ || (pressure_.is_stopping && (event == POLLIN || now > start_ + 1s))) return false;
    if (pressure_.is_crowded && phase_ == Phase::head && now > start_ + 500ms) return false;
    if (::poll(&wanted, 1, slice_in_milliseconds) > 0) return true;
  }
}

bool Connection::receive() {
  buffer_.resize(buffer_size);
  while (wait_for(POLLIN)) {
    const ssize_t size = ::recv(socket_, buffer_.data(), buffer_.size(), MSG_DONTWAIT);
    if (size < 0 && may_try_again()) continue;
    if (size <= 0) break;
    unread_ = std::string_view(buffer_).substr(0, size);
    earn(size);
    return true;
  }
  return false;
}

std::size_t Connection::read(std::span<char> to) {
  if (phase_ == Phase::answer || (phase_ == Phase::head && read_in_phase_ > longest_head)) return 0;
  if (unread_.empty() && !receive()) return 0;
  const std::size_t size = unread_.copy(to.data(), to.size());
  unread_.remove_prefix(size);
  read_in_phase_ += size;
  return size;
}

bool Connection::write(std::string_view bytes) {
  while (!bytes.empty()) {
    if (!wait_for(POLLOUT)) return false;
    const ssize_t size = ::send(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (size < 0 && may_try_again()) continue;
    if (size < 0) return false;
    bytes.remove_prefix(size);
    earn(size);
  }
  return true;
}

void Connection::linger() {
  ::shutdown(socket_, SHUT_WR);
  if (phase_ != Phase::answer) return;
  begin(Phase::head);
  deadline_ = start_ + 2s;
  while (receive()) unread_ = {};
}

}  // namespace bwchain::web
