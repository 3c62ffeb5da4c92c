#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler/source/source_file.h"

namespace bwchain {

/// The first line of a span as a terminal should show it, and the cells of it that the span covers.
struct Excerpt {
  std::string line;  ///< Only the part around the span, if the line is very long.
  std::size_t indent = 0;
  std::size_t width = 0;  ///< At least 1.
};

/// In a terminal's cells.
std::size_t width_on_screen(std::string_view text);

/// `span` has a file.
Excerpt excerpt_of(Span span);

/// `text` with tabs as blanks, and a replacement mark for each character that a terminal would act on.
std::string printable(std::string_view text);

/// With a star for each character of what may be the password in a database's URI.
std::string without_password(std::string_view line);

}  // namespace bwchain
