#pragma once

#include "runtime/storage/state.h"

namespace bwchain {

/// The requests and activations that both states have, and nothing else.
ObjectState shared_by(const ObjectState& state, const ObjectState& other);

/// All of `state` but those. With it, a commit looks at what it changes, however long the store's history is.
ObjectState not_shared_with(const ObjectState& state, const ObjectState& other);

}  // namespace bwchain
