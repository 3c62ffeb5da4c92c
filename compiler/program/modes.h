#pragma once

#include "compiler/program/objects.h"
#include "stdlib/primitives/outcome.h"

/// How ODP and Datasphere spell what BW calls a record mode.
namespace bwchain {

constexpr std::string_view odp_mode_column = "odq_changemode";
constexpr std::string_view odp_counter_column = "odq_entitycntr";
constexpr std::string_view odp_letters = "CUD";
constexpr std::string_view datasphere_mode_column = "__operation_type";
constexpr std::string_view datasphere_letters = "LIUABXDM";

/// The mode that a record's fields spell, for a DataSource with a `mode_field`. `schema` starts with its fields.
Outcome<RecordMode> spelt_mode(const Object& source, const Schema& schema, const char* record);

}  // namespace bwchain
