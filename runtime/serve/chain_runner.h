#pragma once

#include <future>
#include <thread>

#include "runtime/chain/marks.h"
#include "runtime/serve/script_watch.h"
#include "runtime/serve/server_log.h"

namespace bwchain {

/// Runs one chain in the background, one run at a time. It outlasts the editions of the script.
class ChainRunner {
 public:
  struct Order {
    std::string trigger;  ///< Empty to resume.
    std::vector<Mark> marks;
    bool is_by_hand = false;
  };

  /// `has_changed` is called on the run's thread when the run has started and when it has ended.
  ChainRunner(Reporter& log, const std::string& chain, std::function<void()> has_changed)
      : log_(log, chain), has_changed_(std::move(has_changed)) {}

  /// Only while it is not busy. The future has the run's number, or why there is none.
  std::future<std::int64_t> launch(std::shared_ptr<Edition> edition, const Chain& chain, Order order);

  bool is_busy() const { return is_busy_; }
  /// Not before the marks of a run are written, nor for a while after they could not be. What falls due while a run
  /// that was cut off goes on waits for it, too.
  bool heeds_schedule() const { return std::chrono::steady_clock::now() >= deaf_until_.load(); }

 private:
  using Moment = std::chrono::steady_clock::time_point;

  void run(Session& session, const Chain& chain, const Order& order, std::promise<std::int64_t>& number);

  ChainLog log_;
  std::function<void()> has_changed_;
  std::atomic<bool> is_busy_ = false;
  std::atomic<Moment> deaf_until_ = Moment::min();
  std::jthread thread_;
};

}  // namespace bwchain
