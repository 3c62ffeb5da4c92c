#include "stdlib/primitives/arena.h"

#include <sanitizer/asan_interface.h>

#include <algorithm>
#include <functional>

#include "stdlib/primitives/outcome.h"
#include "stdlib/primitives/sanitizer.h"

namespace bwchain {

void MemoryBudget::charge(std::size_t bytes) {
  if (bytes > limit_ - used_) {
    throw ProcessError("it needs more than its {} MiB of memory; look for a text or table that grows without end",
                       limit_ >> 20);
  }
  used_ += bytes;
}

Arena::~Arena() {
  if (!budget_) return;
  for (const Chunk& chunk : chunks_) budget_->refund(chunk.size);
}

std::string_view Arena::copy(std::string_view text) {
  char* const start = allocate(text.size());
  std::ranges::copy(text, start);
  return {start, text.size()};
}

std::string_view Arena::join(std::string_view head, std::string_view tail) {
  const bool head_is_newest = !head.empty() && head.data() + head.size() == window_.cursor;
  if (!head_is_newest || tail.size() > static_cast<std::size_t>(window_.end - window_.cursor)) {
    // Room to spare keeps a text that grows in a loop linear in time and memory.
    const std::size_t size = head.size() + tail.size();
    char* const start = allocate(head_is_newest ? 2 * size : size);
    shrink_to(std::ranges::copy(head, start).out);
    head = {start, head.size()};
  }
  copy(tail);
  return {head.data(), head.size() + tail.size()};
}

void Arena::rewind(const char* mark) {
  for (; chunks_in_use_ > 0; --chunks_in_use_) {
    const Chunk& chunk = chunks_[chunks_in_use_ - 1];
    char* const start = chunk.bytes.get();
    if (std::less_equal<>()(start, mark) && std::less_equal<>()(mark, start + chunk.size)) {
      window_ = {start + (mark - start), start + chunk.size};
      return;
    }
    ASAN_POISON_MEMORY_REGION(start, chunk.size);
  }
  window_ = {};
}

void Arena::refill(std::size_t size) {
  // With a chunk for each allocation, the sanitizer sees where each ends.
  constexpr std::size_t first_chunk = is_sanitized ? 0 : 4096;
  constexpr std::size_t doublings = 8;
  const auto next = chunks_.begin() + static_cast<std::ptrdiff_t>(chunks_in_use_);
  const auto spare = std::find_if(next, chunks_.end(), [&](const Chunk& chunk) { return chunk.size >= size; });
  if (spare != chunks_.end()) {
    std::iter_swap(next, spare);
  } else {
    size = std::max(size, first_chunk << std::min(chunks_.size(), doublings));
    if (budget_) budget_->charge(size);
    chunks_.insert(next, Chunk{allocate_buffer(size), size});
  }
  const Chunk& chunk = chunks_[chunks_in_use_++];
  ASAN_UNPOISON_MEMORY_REGION(chunk.bytes.get(), chunk.size);
  window_ = {chunk.bytes.get(), chunk.bytes.get() + chunk.size};
}

}  // namespace bwchain
