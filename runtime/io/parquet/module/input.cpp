#include <arrow/array/builder_binary.h>
#include <arrow/c/bridge.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <arrow/util/byte_size.h>
#include <arrow/util/key_value_metadata.h>
#include <fcntl.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>
#include <parquet/column_reader.h>

#include "runtime/io/arrow/arrow_type.h"
#include "runtime/io/parquet/module/module.h"

namespace bwchain {
namespace {

ParquetCursor::Batch exported(const arrow::Array* array, std::size_t rows) {
  if (!array || std::cmp_not_equal(array->length(), rows)) throw std::runtime_error("its values end too early");
  ParquetCursor::Batch batch{.bytes = static_cast<std::uint64_t>(arrow::util::TotalBufferSize(*array))};
  // Each batch has the whole dictionary.
  if (const auto& dictionary = array->data()->dictionary) batch.bytes -= arrow::util::TotalBufferSize(*dictionary);
  check(arrow::ExportArray(*array, &batch.array));
  return batch;
}

class ArrowCursor final : public ParquetCursor {
 public:
  explicit ArrowCursor(std::unique_ptr<arrow::RecordBatchReader> reader) : reader_(std::move(reader)) {}

  Batch next(std::size_t rows) override {
    const std::shared_ptr<arrow::RecordBatch> batch = checked(reader_->Next());
    return exported(batch ? batch->column(0).get() : nullptr, rows);
  }

 private:
  std::unique_ptr<arrow::RecordBatchReader> reader_;
};

/// For the timestamps of Spark, Hive and Impala. Arrow would cut either their nanoseconds or their range.
class Int96Cursor final : public ParquetCursor {
 public:
  explicit Int96Cursor(std::shared_ptr<parquet::ColumnReader> reader) : reader_(std::move(reader)) {}

  static std::shared_ptr<arrow::DataType> type() { return arrow::fixed_size_binary(sizeof(__int128)); }

  Batch next(std::size_t rows) override {
    auto& reader = static_cast<parquet::Int96Reader&>(*reader_);
    arrow::FixedSizeBinaryBuilder builder(type(), program_pool());
    check(builder.Reserve(static_cast<std::int64_t>(rows)));
    std::vector<std::int16_t> levels(rows);
    std::vector<parquet::Int96> values(rows);
    for (std::int64_t count = 1; count > 0 && builder.length() < std::ssize(values);) {
      std::int64_t present = 0;
      count = reader.ReadBatch(std::ssize(values) - builder.length(), levels.data(), nullptr, values.data(), &present);
      for (std::int64_t row = 0, taken = 0; row < count; ++row) {
        if (levels[row] < reader.descr()->max_definition_level()) {
          builder.UnsafeAppendNull();
          continue;
        }
        if (taken == present) throw std::runtime_error("its values end too early");
        const auto& [low, high, julian_day] = values[taken++].value;
        const __int128 days = static_cast<std::int32_t>(julian_day) - parquet::kJulianToUnixEpochDays;
        const __int128 nanoseconds =
            days * parquet::kNanosecondsPerDay + static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
        builder.UnsafeAppend(reinterpret_cast<const std::uint8_t*>(&nanoseconds));
      }
    }
    return exported(checked(builder.Finish()).get(), rows);
  }

 private:
  std::shared_ptr<parquet::ColumnReader> reader_;
};

class Input final : public ParquetInput {
 public:
  explicit Input(int descriptor) {
    parquet::ReaderProperties pages(program_pool());
    pages.enable_buffered_stream();
    pages.set_buffer_size(64 << 10);
    pages.set_page_checksum_verification(true);
    parquet::ArrowReaderProperties arrays(/*use_threads=*/false);
    arrays.set_pre_buffer(false);
    arrays.set_arrow_extensions_enabled(true);
    auto file = checked(arrow::io::ReadableFile::Open(fcntl(descriptor, F_DUPFD_CLOEXEC, 0), program_pool()));
    reader_ = checked(parquet::arrow::FileReader::Make(
        program_pool(), parquet::ParquetFileReader::Open(std::move(file), pages), arrays));
    metadata_ = reader_->parquet_reader()->metadata();
  }

  Owned<ArrowSchema> schema() const override {
    arrow::FieldVector fields;
    for (const parquet::arrow::SchemaField& column : reader_->manifest().schema_fields) {
      fields.push_back(column.field);
      if (!column.is_leaf() || !is_int96(column.column_index)) continue;
      fields.back() =
          arrow::field(column.field->name(), Int96Cursor::type(),
                       arrow::key_value_metadata({"ARROW:extension:name"}, {std::string(wide_timestamp_extension)}));
    }
    Owned<ArrowSchema> schema;
    check(arrow::ExportSchema(arrow::Schema(std::move(fields)), &schema));
    return schema;
  }

  std::vector<std::uint64_t> row_group_sizes() const override {
    std::vector<std::uint64_t> sizes(metadata_->num_row_groups());
    for (int group = 0; group < std::ssize(sizes); ++group) sizes[group] = metadata_->RowGroup(group)->num_rows();
    return sizes;
  }

  std::uint64_t unpacked_size(std::size_t group, std::size_t column) const override {
    const auto rows = metadata_->RowGroup(static_cast<int>(group));
    const auto chunk = rows->ColumnChunk(leaf_of(column));
    if (chunk->num_values() != rows->num_rows() || rows->num_rows() < 0 || chunk->total_uncompressed_size() < 0) {
      throw std::runtime_error("its footer contradicts itself");
    }
    return chunk->total_uncompressed_size();
  }

  void set_batch_size(std::size_t rows) override { reader_->set_batch_size(static_cast<std::int64_t>(rows)); }

  std::unique_ptr<ParquetCursor> open(std::size_t group, std::size_t column) const override {
    const int leaf = leaf_of(column);
    const int number = static_cast<int>(group);
    if (is_int96(leaf)) return std::make_unique<Int96Cursor>(reader_->parquet_reader()->RowGroup(number)->Column(leaf));
    return std::make_unique<ArrowCursor>(checked(reader_->GetRecordBatchReader({number}, {leaf})));
  }

 private:
  int leaf_of(std::size_t column) const { return reader_->manifest().schema_fields[column].column_index; }
  bool is_int96(int leaf) const { return metadata_->schema()->Column(leaf)->physical_type() == parquet::Type::INT96; }

  std::unique_ptr<parquet::arrow::FileReader> reader_;
  std::shared_ptr<parquet::FileMetaData> metadata_;
};

}  // namespace

std::unique_ptr<ParquetInput> open_parquet(int descriptor) { return std::make_unique<Input>(descriptor); }

}  // namespace bwchain
