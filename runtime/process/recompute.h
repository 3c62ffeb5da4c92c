#pragma once

#include "runtime/process/step.h"

namespace bwchain {

/// The state that an object would have if it were empty and all its DTPs ran now. Nothing is stored.
ObjectState recompute(Step& step, const Object& object);

/// Any thread of the step may call it.
std::shared_ptr<const ReadableTable> read_virtual(Step& step, const Object& provider);

}  // namespace bwchain
