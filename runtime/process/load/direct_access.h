#pragma once

#include "runtime/process/step.h"

namespace bwchain {

/// The rows of the files that a virtual provider names, as they are now.
std::shared_ptr<const ReadableTable> read_directly(Step& step, const Object& provider);

}  // namespace bwchain
