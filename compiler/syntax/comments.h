#pragma once

#include <string>

#include "compiler/source/source_file.h"

namespace bwchain::syntax {

/// The comment lines directly above a token that starts its line, each without its "# ", joined by line ends.
std::string comment_above(Span first);

/// The comment that directly follows a token, likewise.
std::string comment_behind(Span last);

}  // namespace bwchain::syntax
