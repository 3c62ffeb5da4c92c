#pragma once

#include <string_view>

#include "compiler/program/datum.h"
#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {

/// The value that a cell of a file spells. Blanks around anything but text do not count, and an empty cell is initial.
/// Nothing is rounded or cut. Text is put in `arena`, and nothing past the end of `text` is read.
Outcome<Datum> read_cell(std::string_view text, Type type, CellConventions conventions, Arena& arena);

/// A cell of a table literal, or a text that a routine converts: it has a decimal point.
Outcome<Datum> read_cell(std::string_view text, Type type, Arena& arena);

}  // namespace bwchain
