#pragma once

#include <span>

namespace bwchain {

/// Fresh memory that one thread cuts blocks from, faulted in the cheapest way that the system offers just now.
///
/// A huge page that is at hand is ten times as quick to fault in as its small ones. But under a hypervisor that takes
/// free memory back it may be five times as slow, and then the rest of the slab takes small pages.
class Slab {
 public:
  Slab() = default;
  explicit Slab(std::span<char> memory);

  std::size_t room() const { return free_.size(); }
  char* take(std::size_t size);

 private:
  std::span<char> free_;
  std::span<char> huge_;  ///< The whole huge pages that have not been touched.
};

}  // namespace bwchain
