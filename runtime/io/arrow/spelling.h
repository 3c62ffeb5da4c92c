#pragma once

#include <string>

#include "runtime/io/arrow/arrow_type.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {

/// Appends an Arrow value as the cell from which a field of type `to` reads that same value, or finds that it cannot
/// hold it. A fault is for what no cell spells, and for what reading the cell would round. `mark` is for numbers that
/// go into number fields.
Outcome<void> spell_value(std::string& out, std::string_view bytes, const ArrowType& from, Type to, DecimalMark mark);

/// A float of two, four or eight bytes.
double widened_real(std::string_view bytes);

}  // namespace bwchain
