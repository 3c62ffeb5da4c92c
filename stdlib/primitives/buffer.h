#pragma once

#include <cstddef>
#include <memory>

namespace bwchain {

/// Four fifths of the machine's or the container's memory.
std::size_t default_memory_limit();

/// For the whole process. Mapped files do not count. There is no limit until one is set.
void set_memory_limit(std::size_t bytes);
std::size_t memory_limit();

/// Throws `std::bad_alloc` past the limit.
void* allocate_pooled(std::size_t size);

struct ReturnToPool {
  void operator()(void* memory) const;
};

/// Uninitialised memory from a pool, followed by `buffer_slack` spare bytes.
using Buffer = std::unique_ptr<char[], ReturnToPool>;

Buffer allocate_buffer(std::size_t size);

}  // namespace bwchain
