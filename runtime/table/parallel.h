#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace bwchain {

/// The cores that a process may use, and the flag that asks it to stop.
class Workers {
 public:
  /// A task gets its number, and that of the thread which runs it: below `count()`, and used by no other at the time.
  using Task = std::function<void(std::size_t task, unsigned worker)>;

  Workers(unsigned count, const std::atomic<bool>& interrupted) : count_(count), interrupted_(&interrupted) {}

  unsigned count() const { return count_; }

  /// Starts the tasks in order and returns when all have ended. Once one throws, no more are started, and the
  /// exception of the lowest task that threw is passed on.
  void run(std::size_t tasks, const Task& task) const;

  const std::atomic<bool>& interrupted() const { return *interrupted_; }
  void stop_if_interrupted() const;

 private:
  unsigned count_;
  const std::atomic<bool>* interrupted_;
};

/// Thrown after Ctrl-C. It is no `ProcessError`, so that nothing in a script can expect or retry it.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted; the running process changed nothing"; }
};

/// Lets the tasks of one `Workers::run` pass a section one at a time, in the order of their numbers.
class Turnstile {
 public:
  /// Every task holds a turn for as long as it runs, so that one that throws or returns early holds up no other.
  class Turn {
   public:
    /// Either all tasks need their turn or none does.
    Turn(Turnstile& turnstile, std::size_t task, bool is_needed = true)
        : turnstile_(turnstile), task_(task), has_left_(!is_needed) {}
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { leave(); }

    void enter();
    void leave();

   private:
    Turnstile& turnstile_;
    std::size_t task_;
    bool has_left_;
  };

 private:
  std::atomic<std::size_t> next_ = 0;
};

}  // namespace bwchain
