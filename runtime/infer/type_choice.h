#pragma once

#include <span>

#include "compiler/program/type.h"
#include "runtime/infer/profile.h"

namespace bwchain::inference {

/// The decimal mark and date order that some columns prove and none contradicts.
CellConventions proven_conventions(std::span<const Profile> columns);

struct TypeChoice {
  Type type;
  std::string doubt;  ///< Why it is text although it may be more.
};

/// A type that holds each cell of the column, with room for those of the next file.
TypeChoice choose_type(const Profile& column, std::string_view name, CellConventions conventions);

}  // namespace bwchain::inference
