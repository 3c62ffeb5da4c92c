#pragma once

#include <atomic>
#include <chrono>
#include <span>
#include <string>
#include <string_view>

namespace bwchain::web {

/// Why a server cannot wait as long as usual.
struct Pressure {
  std::atomic<bool> is_stopping = false;
  std::atomic<bool> is_crowded = false;
};

/// A client's socket, which is given only so much time. The head of a request must be whole within `patience`. A body
/// or an answer starts with as much, and earns more by moving at `least_bytes_per_second`.
class Connection {
 public:
  static constexpr std::chrono::seconds patience{10};
  static constexpr std::size_t least_bytes_per_second = 4096;

  enum class Phase { head, body, answer };

  Connection(int socket, const Pressure& pressure) : socket_(socket), pressure_(pressure) {}
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  int socket() const { return socket_; }
  void begin(Phase phase);

  /// Zero if the client has gone or is too slow, and during an answer.
  std::size_t read(std::span<char> to);
  bool write(std::string_view bytes);

  /// Closing with bytes unread resets the connection, and the client may then miss the answer. So this drops what still
  /// comes, for a moment.
  void linger();

 private:
  using Clock = std::chrono::steady_clock;

  bool wait_for(short event) const;
  bool receive();
  void earn(std::size_t bytes);

  int socket_;
  const Pressure& pressure_;
  Phase phase_ = Phase::head;
  Clock::time_point start_;
  Clock::time_point deadline_;
  std::size_t read_in_phase_ = 0;
  std::string buffer_;
  std::string_view unread_;
};

}  // namespace bwchain::web
