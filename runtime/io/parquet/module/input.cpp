#include <arrow/c/bridge.h>
#include <arrow/io/file.h>
#include <arrow/record_batch.h>
#include <fcntl.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/schema.h>

#include "runtime/io/parquet/module/cursors.h"
#include "runtime/io/parquet/module/module.h"

namespace bwchain {
namespace {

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
      const std::optional<OwnDecoding> own = column.is_leaf() ? decoding_of(column.column_index) : std::nullopt;
      fields.push_back(own ? own->field : column.field);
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
    if (const auto own = decoding_of(leaf)) return own->open(reader_->parquet_reader()->RowGroup(number)->Column(leaf));
    return arrow_cursor(checked(reader_->GetRecordBatchReader({number}, {leaf})));
  }

 private:
  int leaf_of(std::size_t column) const { return reader_->manifest().schema_fields[column].column_index; }
  std::optional<OwnDecoding> decoding_of(int leaf) const { return own_decoding(*metadata_->schema()->Column(leaf)); }

  std::unique_ptr<parquet::arrow::FileReader> reader_;
  std::shared_ptr<parquet::FileMetaData> metadata_;
};

}  // namespace

std::unique_ptr<ParquetInput> open_parquet(int descriptor) { return std::make_unique<Input>(descriptor); }

}  // namespace bwchain
