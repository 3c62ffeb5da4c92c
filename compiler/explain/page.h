#pragma once

#include <string>
#include <vector>

#include "compiler/source/source_file.h"

namespace bwchain::explaining {

using Cells = std::vector<std::string>;

/// "sales: a cube (sales.chain:76)"
std::string heading(std::string_view name, std::string_view what, Span span);

/// A blank line, the title, and the rows in aligned columns. Nothing if there are no rows.
std::string section(std::string_view title, const std::vector<Cells>& rows);

std::string listed(const std::vector<std::string>& items);

/// The text of a script on one line, with no comment and no password.
std::string one_line(Span span);

/// With an ellipsis in place of what goes beyond so many characters.
std::string shortened(std::string_view text, std::size_t most);

}  // namespace bwchain::explaining
