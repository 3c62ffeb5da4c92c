#pragma once

#include "runtime/io/file.h"
#include "runtime/table/parallel.h"
#include "runtime/table/readable_table.h"

namespace bwchain {

void write_parquet(const Schema& schema, const ReadableTable& table, const Workers& workers, PendingFile& out);

}  // namespace bwchain
