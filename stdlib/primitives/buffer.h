#pragma once

#include <cstddef>
#include <memory>

namespace bwchain {

/// Throws `std::bad_alloc`.
void* allocate_pooled(std::size_t size);

struct ReturnToPool {
  void operator()(void* memory) const;
};

/// Uninitialised memory from a pool, followed by `buffer_slack` spare bytes.
using Buffer = std::unique_ptr<char[], ReturnToPool>;

Buffer allocate_buffer(std::size_t size);

}  // namespace bwchain
