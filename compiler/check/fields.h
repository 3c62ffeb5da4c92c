#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

bool is_built_in_type(std::string_view name);

/// The type of a variable, parameter or field: a built-in one, or that of an InfoObject.
Type check_type(Script& script, const ast::Type& type);

/// The same as a nameless field, which also knows its characteristic.
Field typed_field(Script& script, const ast::Type& type);

/// What a list of fields belongs to decides which modifiers they may have.
enum class FieldOwner { datasource, datastore, cube, characteristic, key_figure, local_table, other };

/// Checks every field, and refuses if any has a mistake.
std::vector<Field> check_fields(Script& script, std::span<const ast::Field> fields, FieldOwner owner);

/// Checks a `keyfigure` declaration, unless that has been done.
const Field& check_key_figure(Script& script, Declared& declared);

}  // namespace bwchain::check
