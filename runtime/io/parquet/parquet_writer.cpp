#include "runtime/io/parquet/parquet_writer.h"

#include <span>

#include "runtime/io/arrow/arrow_writer.h"
#include "runtime/io/parquet/codec.h"

namespace bwchain {
namespace {

constexpr std::int64_t group_rows = 128 << 10;
constexpr std::int64_t group_bytes = 64 << 20;

/// Roughly. A column of three buffers is text, whose last offset is its size.
std::int64_t bytes_in(const ArrowArray& batch) {
  std::int64_t bytes = 0;
  for (const ArrowArray* column : std::span(batch.children, batch.n_children)) {
    bytes += column->length * 8;
    if (column->n_buffers == 3) bytes += static_cast<const std::int32_t*>(column->buffers[1])[column->length];
  }
  return bytes;
}

std::vector<Owned<ArrowArray>> next_row_group(const ArrowExport& source, ArrowArrayStream& stream) {
  std::vector<Owned<ArrowArray>> batches;
  for (std::int64_t rows = 0, bytes = 0; rows < group_rows && bytes < group_bytes;) {
    Owned<ArrowArray> batch;
    if (stream.get_next(&stream, &batch) != 0) source.rethrow_failure();
    if (!batch.release) break;
    rows += batch.length;
    bytes += bytes_in(batch);
    batches.push_back(std::move(batch));
  }
  return batches;
}

}  // namespace

void write_parquet(const Schema& schema, const ReadableTable& table, const Workers& workers, PendingFile& out) {
  ArrowExport source(schema, table, workers, out.name());
  Owned<ArrowArrayStream> stream = source.stream();
  Owned<ArrowSchema> columns;
  if (stream.get_schema(&stream, &columns) != 0) source.rethrow_failure();
  const std::size_t column_count = columns.n_children;
  const std::unique_ptr<ParquetOutput> output =
      parquet_codec().create(columns, [&](std::string_view bytes) { out.append(bytes); });
  while (true) {
    const std::vector<Owned<ArrowArray>> batches = next_row_group(source, stream);
    if (batches.empty()) break;
    output->start_row_group();
    workers.run(column_count, [&](std::size_t column, unsigned) {
      for (const ArrowArray& batch : batches) output->write(column, *batch.children[column]);
    });
  }
  output->finish();
}

}  // namespace bwchain
