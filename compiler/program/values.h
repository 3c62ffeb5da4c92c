#pragma once

#include <string>

#include "compiler/program/datum.h"
#include "stdlib/primitives/arena.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// Whether `convert` takes this pair of types:
/// - between numc, int, dec and float, rounding half away from zero; a float goes by its shortest decimal form;
/// - anything to text, as it prints; a char drops trailing blanks, and an alpha value is padded or loses surplus zeros;
/// - text to anything, read like a cell of a table literal;
/// - a date to its midnight, a timestamp to its date or time, and between a date and the int or numc YYYYMMDD.
bool can_convert(Type from, Type to);

/// The cause of a fault shows the value: "`Größen` is longer than char(5)". New text is put in `arena`.
Outcome<Datum> convert(Datum value, Type from, Type to, Arena& arena);

/// The same from text to text.
Outcome<std::string_view> fit_text(std::string_view text, Type to, Arena& arena);

/// Whether a number lies in the range of an int, numc or fixed type.
bool holds(Type type, Int128 coefficient);

/// Appends the value as results show it.
void print_value(std::string& out, Datum value, Type type);
std::string printed(Datum value, Type type);

/// Negative, zero or positive. Text goes by code points.
int compare(Datum left, Datum right, Type type);

bool is_initial(Datum value, Type type);

}  // namespace bwchain
