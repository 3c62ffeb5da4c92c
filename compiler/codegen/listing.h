#pragma once

#include "compiler/program/ir.h"

namespace bwchain {

enum class CodeForm : std::uint8_t { llvm, assembly };

/// The text of what the JIT makes of a kernel when it optimises.
std::string listing_of(const ir::Function& kernel, CodeForm form);

}  // namespace bwchain
