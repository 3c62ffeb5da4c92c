#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Describes a record that passes the filters of both DTPs, if one can be found among the values that they mention.
std::optional<std::string> record_passing_both(Script& script, const Dtp& first, const Dtp& second);

}  // namespace bwchain::check
