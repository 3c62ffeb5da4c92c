#pragma once

#include "compiler/check/script.h"

namespace bwchain::check {

void check_extractor(Script& script, Object& extractor, const ast::Declaration& syntax);

/// `.queue` or `.pointers`, for a DataSource on an extractor that has them.
void add_subscriber_tables(Script& script, Object& datasource);

}  // namespace bwchain::check
