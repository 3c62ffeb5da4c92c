#pragma once

#include <functional>
#include <optional>

#include "compiler/source/diagnostics.h"
#include "compiler/syntax/ast.h"

namespace bwchain {

/// Nothing if the file has syntax errors; each faulty line gets one diagnostic. The tree points into `file`.
std::optional<ast::Script> parse(const SourceFile& file, Diagnostics& diagnostics);

using IsVerb = std::function<bool(std::string_view name)>;

/// The same for what is typed at a prompt, where an expression may stand alone. It becomes a command with no name.
std::optional<ast::Script> parse_typed(const SourceFile& file, Diagnostics& diagnostics, const IsVerb& is_verb);

}  // namespace bwchain
