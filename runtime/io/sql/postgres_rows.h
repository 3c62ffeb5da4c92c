#pragma once

#include <string>
#include <vector>

#include "runtime/io/arrow/arrow_writer.h"

namespace bwchain {

/// The stream of `rows` under other column names, with decimals and times already as a binary COPY sends them. The
/// driver has no encoding for either that we could rely on.
Owned<ArrowArrayStream> postgres_rows(ArrowExport& rows, std::vector<std::string> names);

}  // namespace bwchain
