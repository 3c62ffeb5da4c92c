#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

/// Gives an object its schemas and tables.
void lay_out(Script& script, Object& object, std::vector<Field> fields);

Table requests_table(std::string_view owner);

}  // namespace bwchain::check
