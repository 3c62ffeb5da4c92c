#include "stdlib/primitives/buffer.h"

#include <malloc.h>
#include <mimalloc.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <new>
#include <string>

#include "stdlib/primitives/bytes.h"
#include "stdlib/primitives/sanitizer.h"

namespace bwchain {
namespace {

/// Only what is large is counted. The rest, and the program itself, take less than `uncounted`.
constexpr std::size_t large = std::size_t{4} << 10;
constexpr std::size_t uncounted = std::size_t{32} << 20;

std::size_t usable_size(void* memory) { return is_sanitized ? malloc_usable_size(memory) : mi_usable_size(memory); }

std::atomic<std::size_t> limit = SIZE_MAX;
std::atomic<std::size_t> in_use = uncounted;

/// The lowest of the limits that the process's control group and those above it have.
std::size_t container_memory() {
  std::size_t lowest = SIZE_MAX;
  const auto read_limit = [&](const std::string& file) {
    if (std::size_t bytes = 0; std::ifstream(file) >> bytes) lowest = std::min(lowest, bytes);
  };
  read_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes");
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::")) continue;
    for (std::string group = line.substr(3) + "/"; group.contains('/');) {
      group.resize(group.rfind('/'));
      read_limit("/sys/fs/cgroup" + group + "/memory.max");
    }
  }
  return lowest;
}

}  // namespace

std::size_t default_memory_limit() {
  const auto machine = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min(machine, container_memory()) / 5 * 4;
}

void set_memory_limit(std::size_t bytes) { limit = bytes; }
std::size_t memory_limit() { return limit; }

void* allocate_pooled(std::size_t size) {
  void* const memory = is_sanitized ? malloc(size) : mi_malloc(size);
  if (!memory) throw std::bad_alloc();
  // A size is rounded up by less than half, so nothing smaller than this can come out large.
  if (size < large / 2) return memory;
  const std::size_t taken = usable_size(memory);
  if (taken < large || in_use.fetch_add(taken) + taken <= limit) return memory;
  ReturnToPool()(memory);
  throw std::bad_alloc();
}

void ReturnToPool::operator()(void* memory) const {
  if (const std::size_t taken = usable_size(memory); taken >= large) in_use -= taken;
  is_sanitized ? free(memory) : mi_free(memory);
}

Buffer allocate_buffer(std::size_t size) { return Buffer(static_cast<char*>(allocate_pooled(size + buffer_slack))); }

}  // namespace bwchain
