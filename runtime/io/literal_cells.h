#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/program/record.h"

/// Cells as a table literal spells them. A control character is shown by an escape, which does not read back.
namespace bwchain {

std::string literal_text(std::string_view text);
std::string literal_cell(const Field& field, const Row& row);

/// The lines of a literal with these cells, without line ends.
std::vector<std::string> aligned_lines(const std::vector<std::vector<std::string>>& rows);

}  // namespace bwchain
