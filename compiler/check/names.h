#pragma once

#include "compiler/check/script.h"

/// Finds what the name of an object, table or DTP stands for.
namespace bwchain::check {

/// The declaration of the first name in `path`. `wanted` says what is looked for.
Declared& declared_as(Script& script, const ast::Expression& path, std::string_view wanted);

/// Checks the object's declaration if that has not been done, and refuses if it has a mistake.
void require_sound(Script& script, const Object& object);

/// `orders` or `material.texts`
Object& object_named(Script& script, const ast::Expression& path);

/// Also `orders.changelog` and `to_orders.errors`.
const Table& table_named(Script& script, const ast::Expression& path);

/// "a cube"
std::string_view describe(const Object& object);
std::string_view describe(const Declared& declared);

/// The parts of a program point to one another as constants, but the checker owns them all.
inline Object& to_change(const Object& object) { return const_cast<Object&>(object); }

}  // namespace bwchain::check
