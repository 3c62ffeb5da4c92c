#pragma once

#include <arrow/type_fwd.h>
#include <parquet/column_reader.h>

#include "runtime/io/parquet/codec.h"

namespace bwchain {

/// Text, decimals and INT96 timestamps are made into arrays here, from the library's plain values. Arrow's own reader
/// takes several times as long for the first two, and would cut either the nanoseconds or the range of the last.
struct OwnDecoding {
  std::shared_ptr<arrow::Field> field;
  std::unique_ptr<ParquetCursor> (*open)(std::shared_ptr<parquet::ColumnReader> reader);
};

/// Nothing for a column that is left to Arrow.
std::optional<OwnDecoding> own_decoding(const parquet::ColumnDescriptor& column);

/// For a reader of one column.
std::unique_ptr<ParquetCursor> arrow_cursor(std::unique_ptr<arrow::RecordBatchReader> reader);

}  // namespace bwchain
