#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// `.runs`, `.steps` and `.log`, which do not depend on the chain's body.
void add_history_tables(Chain& chain);

/// Checks a chain, unless that has been done.
const Chain& check_chain(Script& script, Declared& declared);

}  // namespace bwchain::check
