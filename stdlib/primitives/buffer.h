#pragma once

#include <cstddef>
#include <memory>

namespace bwchain {

struct ReturnToPool {
  void operator()(char* bytes) const;
};

/// Uninitialised memory from a pool, followed by `buffer_slack` spare bytes.
using Buffer = std::unique_ptr<char[], ReturnToPool>;

Buffer allocate_buffer(std::size_t size);

}  // namespace bwchain
