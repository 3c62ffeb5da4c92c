#pragma once

#include "compiler/program/objects.h"

/// Sums, minima and maxima of stored fields.
namespace bwchain {

/// A sum may pass its type's range on the way; `check_total` judges the end.
void combine(const Field& field, Datum& total, Datum value);

/// Fails the process if a total does not fit its field. `record` has the row's key.
void check_total(const Object& store, const Field& field, Datum total, const char* record);

/// Combines the key figures of one record of a cube into another. False, with nothing changed, if one would not fit.
bool combine_in_place(const Schema& cube, char* total, const char* record);

}  // namespace bwchain
