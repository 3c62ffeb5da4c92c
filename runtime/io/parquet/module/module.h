#pragma once

#include <arrow/memory_pool.h>
#include <arrow/result.h>

#include "runtime/io/parquet/codec.h"

namespace bwchain {

std::unique_ptr<ParquetInput> open_parquet(int descriptor);
std::unique_ptr<ParquetOutput> create_parquet(ArrowSchema& schema, ParquetCodec::Append append);

/// Takes its memory from `operator new`, so that the program's pool and memory limit cover Arrow's buffers.
arrow::MemoryPool* program_pool();

/// Throws what a status reports.
void check(const arrow::Status& status);

template <typename Value>
Value checked(arrow::Result<Value> result) {
  check(result.status());
  return std::move(result).ValueUnsafe();
}

}  // namespace bwchain
