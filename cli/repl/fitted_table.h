#pragma once

#include "runtime/table/readable_table.h"

namespace bwchain::cli {

struct ScreenSize {
  std::size_t columns = 80;
  std::size_t lines = 24;
};

ScreenSize screen_size(int descriptor);

/// The lines that show the first `most_rows` within `width`, and a last one that counts the rows and says what is left
/// out. A single row that is too wide is shown with a line for each field.
std::vector<std::string> fitted_table(const Schema& schema, const ReadableTable& table, std::size_t most_rows,
                                      std::size_t width);

}  // namespace bwchain::cli
