#include "stdlib/primitives/buffer.h"

#include <mimalloc.h>

#include <new>

#include "stdlib/primitives/bytes.h"

namespace bwchain {

void ReturnToPool::operator()(char* bytes) const { mi_free(bytes); }

Buffer allocate_buffer(std::size_t size) {
  Buffer buffer(static_cast<char*>(mi_malloc(size + buffer_slack)));
  if (!buffer) throw std::bad_alloc();
  return buffer;
}

}  // namespace bwchain
