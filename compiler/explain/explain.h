#pragma once

#include "compiler/program/program.h"

namespace bwchain {

/// The last three give only the code of the kernels.
enum class Depth : std::uint8_t { summary, ir, llvm, assembly };

/// `what` names a DTP, `A -> B`, an object, `object.field`, a function or a chain. Nothing is run or read.
/// Throws `std::runtime_error`, with a suggestion, for an unknown name.
std::string explain(const Program& program, std::string_view what, Depth depth = Depth::summary);

}  // namespace bwchain
