#pragma once

#include "runtime/process/step.h"

namespace bwchain {

/// A row for each object, DTP and chain.
void list_objects(Run& run);

void describe_fields(const Schema& schema, Reporter& reporter, const Workers& workers);

/// The same for the table of that name, with notes on how it is filled. False if there is no such table.
bool describe_table(const Program& program, std::string_view name, Reporter& reporter, const Workers& workers);

}  // namespace bwchain
