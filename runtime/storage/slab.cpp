#include "runtime/storage/slab.h"

#include <sys/mman.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <utility>

namespace bwchain {
namespace {

constexpr std::size_t small_page = 4096;
constexpr std::size_t huge_page = std::size_t{2} << 20;
constexpr std::chrono::microseconds slow(700);

/// `MADV_POPULATE_WRITE`. Like the others it is only a hint, which systems before Linux 5.14 refuse.
constexpr int populate = 23;

}  // namespace

Slab::Slab(std::span<char> memory) : free_(memory) {
  void* start = memory.data();
  std::size_t size = memory.size();
  if (!std::align(huge_page, huge_page, start, size)) return;
  huge_ = {static_cast<char*>(start), size / huge_page * huge_page};
  madvise(huge_.data(), huge_.size(), MADV_HUGEPAGE);
}

char* Slab::take(std::size_t size) {
  char* const start = std::exchange(free_, free_.subspan(size)).data();
  while (!huge_.empty() && huge_.data() < free_.data()) {
    const auto before = std::chrono::steady_clock::now();
    *static_cast<volatile char*>(huge_.data()) = 0;
    huge_ = huge_.subspan(huge_page);
    if (std::chrono::steady_clock::now() - before <= slow) continue;
    madvise(huge_.data(), huge_.size(), MADV_NOHUGEPAGE);
    huge_ = {};
  }
  // One call for all small pages costs a third less than a fault for each.
  const std::size_t within_page = reinterpret_cast<std::uintptr_t>(start) % small_page;
  if (huge_.empty()) madvise(start - within_page, size + within_page, populate);
  return start;
}

}  // namespace bwchain
