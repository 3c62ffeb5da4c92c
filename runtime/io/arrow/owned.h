#pragma once

#include <arrow/c/abi.h>

#include <utility>

namespace bwchain {

/// An `ArrowSchema`, `ArrowArray` or `ArrowArrayStream` that is released at the end, unless someone has taken it over.
template <typename Struct>
struct Owned : Struct {
  Owned() : Struct{} {}
  Owned(Owned&& other) noexcept : Struct(std::exchange<Struct>(other, {})) {}
  Owned& operator=(Owned&& other) noexcept {
    std::swap<Struct>(*this, other);
    return *this;
  }
  ~Owned() {
    if (this->release) this->release(this);
  }

  /// For a consumer that will release it.
  Struct hand_over() { return std::exchange<Struct>(*this, {}); }
};

}  // namespace bwchain
