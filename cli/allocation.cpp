// All of the program's memory comes from one pool, so that what one process frees the next need not fault in again.

#include <new>

#include "stdlib/primitives/buffer.h"

void* operator new(std::size_t size) { return bwchain::allocate_pooled(size); }
void operator delete(void* memory) noexcept { bwchain::ReturnToPool()(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { bwchain::ReturnToPool()(memory); }
