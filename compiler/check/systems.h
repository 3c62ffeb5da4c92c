#pragma once

#include "compiler/check/script.h"

/// Source systems and their mirrors. Each part is declared under its full name, such as `erp.vbak`.
namespace bwchain::check {

void declare_system(Script& script, Declared& declared);

/// Each `mirror SYSTEM, name: NAME` declares its mirror for the whole script.
void declare_mirrors(Script& script, const ast::Script& tree);

/// The part of a system that the path names, or null.
Declared* part_of_system(Script& script, const ast::Expression& path);

void check_part_of_system(Script& script, Object& part, const ast::Declaration& syntax);

/// The system or mirror that an option names, which must be `original` or a mirror of it.
const System& system_named(Script& script, const ast::Expression& name, const System* original);

}  // namespace bwchain::check
