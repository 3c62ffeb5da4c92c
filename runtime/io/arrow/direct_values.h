#pragma once

#include <span>
#include <vector>

#include "runtime/io/arrow/arrow_column.h"

namespace bwchain {

/// The quick way from a typed column into a field that is not text. Stores the value of each row at `offset` from its
/// part, or else adds the row to `left`: because the value does not fit, or because there is no quick way for it.
void store_values(const ArrowColumn& column, Type to, std::span<char* const> parts, std::uint32_t offset,
                  std::vector<std::uint32_t>& left);

}  // namespace bwchain
