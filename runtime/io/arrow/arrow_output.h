#pragma once

#include <span>
#include <string>

#include "compiler/program/record.h"
#include "runtime/io/arrow/owned.h"

namespace bwchain {

/// A field, and the type that its column has: its own, `string`, or a sized decimal for a `dec`.
struct OutputColumn {
  const Field* field;
  Type type;
};

/// Each of these two is a struct of the columns that owns all its memory.
Owned<ArrowSchema> make_arrow_schema(std::span<const OutputColumn> columns);

/// The rows' texts must take less than 2 GiB together.
Owned<ArrowArray> make_arrow_batch(std::span<const OutputColumn> columns, std::span<const Row> rows);

}  // namespace bwchain
