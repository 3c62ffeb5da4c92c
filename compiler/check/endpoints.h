#pragma once

#include "compiler/check/scope.h"

namespace bwchain::check {

/// `csv(...)` or one of its kin.
Endpoint check_endpoint(const Scope& outside, const ast::Expression& call, bool is_destination);

/// A named argument of such a call, or null.
const ast::Expression* argument_of(const ast::Expression& call, std::string_view name);

}  // namespace bwchain::check
