#include "stdlib/primitives/buffer.h"

#include <mimalloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <new>

#include "stdlib/primitives/bytes.h"

namespace bwchain {
namespace {

/// Null if the system will not reserve the addresses.
mi_heap_t* new_huge_page_heap() {
  constexpr std::size_t most = std::size_t{16} << 30;
  const std::size_t size = std::min(most, static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
  void* const start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) return nullptr;
  madvise(start, size, MADV_HUGEPAGE);
  mi_arena_id_t arena = nullptr;
  return mi_manage_os_memory_ex(start, size, true, false, true, -1, true, &arena) ? mi_heap_new_in_arena(arena) : nullptr;
}

}  // namespace

void* allocate_pooled(std::size_t size) {
  // Huge pages halve the cost of fresh memory and of lookups, but each takes a small job a millisecond to clear.
  constexpr std::size_t large = std::size_t{32} << 10;
  constexpr std::size_t small_job = std::size_t{8} << 20;
  static std::atomic<std::size_t> large_so_far = 0;
  if (size >= large && (large_so_far.load(std::memory_order_relaxed) > small_job || (large_so_far += size) > small_job)) {
    static mi_heap_t* const huge_pages = new_huge_page_heap();
    if (void* const memory = huge_pages ? mi_heap_malloc(huge_pages, size) : nullptr) return memory;
  }
  void* const memory = mi_malloc(size);
  if (!memory) throw std::bad_alloc();
  return memory;
}

void ReturnToPool::operator()(void* memory) const { mi_free(memory); }

Buffer allocate_buffer(std::size_t size) { return Buffer(static_cast<char*>(allocate_pooled(size + buffer_slack))); }

}  // namespace bwchain
