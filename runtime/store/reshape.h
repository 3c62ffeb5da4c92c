#pragma once

#include "runtime/store/deliveries.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// Gives `sink` the delivery's rows as a DataSource's PSA holds them: fields by name, reversals negated. Each field
/// must be at least as wide as the one that it takes. `owner` is what a message calls the rows' table.
void reshape(const Delivery& delivery, const Schema& from, std::string_view owner, const Object& datasource,
             const Workers& workers, RecordSink& sink);

}  // namespace bwchain
