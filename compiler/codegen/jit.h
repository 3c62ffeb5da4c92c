#pragma once

#include <memory>

#include "compiler/program/kernel_abi.h"

namespace bwchain {

/// Compiles kernels to native code when they are first needed, and keeps them for as long as it lives.
/// Any thread may call it.
class Jit {
 public:
  enum class Effort : std::uint8_t { quick, optimised };

  Jit();
  ~Jit();

  /// Both efforts give the same results; a kernel that has been optimised serves for either.
  const Kernel& kernel(const ir::Function& function, Effort effort);

 private:
  struct Session;
  std::unique_ptr<Session> session_;
};

}  // namespace bwchain
