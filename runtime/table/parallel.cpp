#include "runtime/table/parallel.h"

#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace bwchain {

void Workers::run(std::size_t tasks, const Task& task) const {
  std::atomic<std::size_t> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;
  std::size_t failed_task = tasks;

  const auto work = [&](unsigned worker) {
    // The check comes before the claim: a task that has been claimed must run, or a turnstile would wait for it.
    while (!interrupted()) {
      const std::size_t number = next++;
      if (number >= tasks) return;
      try {
        task(number, worker);
      } catch (...) {
        next = tasks;
        const std::scoped_lock lock(failure_mutex);
        if (number < failed_task) {
          failed_task = number;
          failure = std::current_exception();
        }
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    for (unsigned worker = 1; worker < count_ && worker < tasks; ++worker) threads.emplace_back(work, worker);
    work(0);
  }
  stop_if_interrupted();
  if (failure) std::rethrow_exception(failure);
}

void Workers::stop_if_interrupted() const {
  if (interrupted()) throw Interrupted();
}

void Turnstile::Turn::enter() {
  for (std::size_t current = turnstile_.next_; current != task_; current = turnstile_.next_) {
    turnstile_.next_.wait(current);
  }
}

void Turnstile::Turn::leave() {
  if (has_left_) return;
  enter();
  has_left_ = true;
  ++turnstile_.next_;
  turnstile_.next_.notify_all();
}

}  // namespace bwchain
