#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "stdlib/primitives/buffer.h"

namespace bwchain {

/// Counts what one routine holds, and fails its process when that runs away.
class MemoryBudget {
 public:
  explicit MemoryBudget(std::size_t limit) : limit_(limit) {}
  void charge(std::size_t bytes);
  void refund(std::size_t bytes) { used_ -= bytes; }

 private:
  std::size_t limit_;
  std::size_t used_ = 0;
};

/// Bump allocation for one thread. All that it hands out is unaligned and has `buffer_slack` behind it.
class Arena {
 public:
  /// Kernels allocate by moving `cursor` themselves.
  struct Window {
    char* cursor = nullptr;
    char* end = nullptr;
  };

  Arena() = default;
  explicit Arena(MemoryBudget* budget) : budget_(budget) {}
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  char* allocate(std::size_t size) {
    if (size > static_cast<std::size_t>(window_.end - window_.cursor) || !window_.cursor) [[unlikely]]
      refill(size);
    char* const start = window_.cursor;
    window_.cursor += size;
    return start;
  }

  /// Gives back the unused end of the newest allocation.
  void shrink_to(char* end) { window_.cursor = end; }

  std::string_view copy(std::string_view text);

  /// `head` followed by `tail`. Takes no new memory for `head` if that is the newest allocation.
  std::string_view join(std::string_view head, std::string_view tail);

  /// Frees all that was allocated since `mark` was the cursor, and keeps the memory for reuse.
  void rewind(const char* mark);
  void clear() { rewind(nullptr); }

  Window& window() { return window_; }

 private:
  struct Chunk {
    Buffer bytes;
    std::size_t size;
  };

  void refill(std::size_t size);

  Window window_;
  std::vector<Chunk> chunks_;
  std::size_t chunks_in_use_ = 0;
  MemoryBudget* budget_ = nullptr;
};

}  // namespace bwchain
