#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Settles a characteristic's own type and settings, which the fields of any object may need.
void check_characteristic_heading(Script& script, Declared& declared);

/// Checks an object's declaration, unless that has been done, and refuses if it has a mistake.
void check_object(Script& script, Declared& declared);

}  // namespace bwchain::check
