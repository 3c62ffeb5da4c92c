#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Gives an object its schemas and tables.
void lay_out(Script& script, Object& object, std::vector<Field> fields);

/// A table of the object's fields and some more.
void add_table(Script& script, Object& object, Table::Facet facet, std::string_view suffix,
               const std::vector<Field>& added);

Table requests_table(std::string_view owner);

}  // namespace bwchain::check
