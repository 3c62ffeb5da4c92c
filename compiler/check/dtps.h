#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Settles a declared DTP's source, target and tables, unless that has been done.
Dtp& check_dtp_route(Script& script, Declared& declared);

/// Once all transformations are checked: checks the declared DTPs, gives every other route one with default settings,
/// and refuses the flows in which delta would not equal full.
void check_dtps(Script& script);

/// The only DTP between two objects.
const Dtp& dtp_between(Script& script, const ast::Expression& source, const ast::Expression& target);

}  // namespace bwchain::check
