#include <arrow/array/array_base.h>
#include <arrow/c/bridge.h>
#include <arrow/io/interfaces.h>
#include <parquet/arrow/schema.h>
#include <parquet/column_writer.h>
#include <parquet/file_writer.h>

#include "runtime/io/parquet/module/module.h"

namespace bwchain {
namespace {

class AppendingStream final : public arrow::io::OutputStream {
 public:
  explicit AppendingStream(ParquetCodec::Append append) : append_(std::move(append)) {}

  arrow::Status Write(const void* data, std::int64_t size) override {
    if (closed()) return arrow::Status::Cancelled("the file was given up");
    append_({static_cast<const char*>(data), static_cast<std::size_t>(size)});
    size_ += size;
    return arrow::Status::OK();
  }

  arrow::Result<std::int64_t> Tell() const override { return size_; }
  bool closed() const override { return !append_; }

  arrow::Status Close() override {
    append_ = nullptr;
    return arrow::Status::OK();
  }

 private:
  ParquetCodec::Append append_;
  std::int64_t size_ = 0;
};

class Output final : public ParquetOutput {
 public:
  Output(ArrowSchema& schema, ParquetCodec::Append append)
      : schema_(checked(arrow::ImportSchema(&schema))), stream_(std::make_shared<AppendingStream>(std::move(append))) {
    // A column whose values hardly repeat gives up its dictionary early.
    constexpr std::int64_t largest_dictionary = 256 << 10;
    const std::shared_ptr<parquet::WriterProperties> properties = parquet::WriterProperties::Builder()
                                                                      .memory_pool(program_pool())
                                                                      ->compression(parquet::Compression::SNAPPY)
                                                                      ->dictionary_pagesize_limit(largest_dictionary)
                                                                      ->enable_page_checksum()
                                                                      ->enable_store_decimal_as_integer()
                                                                      ->build();
    std::shared_ptr<parquet::SchemaDescriptor> columns;
    check(parquet::arrow::ToParquetSchema(schema_.get(), *properties, *array_properties_, &columns));
    writer_ = parquet::ParquetFileWriter::Open(
        stream_, std::static_pointer_cast<parquet::schema::GroupNode>(columns->schema_root()), properties);
  }

  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;

  /// The writer would otherwise complete a file that has failed.
  ~Output() override { std::ignore = stream_->Close(); }

  void start_row_group() override { group_ = writer_->AppendBufferedRowGroup(); }

  void write(std::size_t column, ArrowArray& array) override {
    const arrow::Field& field = *schema_->field(static_cast<int>(column));
    const std::shared_ptr<arrow::Array> values = checked(arrow::ImportArray(&array, field.type()));
    std::vector<std::int16_t> levels(field.nullable() ? values->length() : 0);
    for (std::int64_t row = 0; row < std::ssize(levels); ++row) levels[row] = values->IsValid(row) ? 1 : 0;
    parquet::ArrowWriteContext context(program_pool(), array_properties_.get());
    check(group_->column(static_cast<int>(column))
              ->WriteArrow(field.nullable() ? levels.data() : nullptr, nullptr, values->length(), *values, &context,
                           field.nullable()));
  }

  void finish() override { writer_->Close(); }

 private:
  std::shared_ptr<arrow::Schema> schema_;
  std::shared_ptr<AppendingStream> stream_;
  std::shared_ptr<parquet::ArrowWriterProperties> array_properties_ = parquet::default_arrow_writer_properties();
  std::unique_ptr<parquet::ParquetFileWriter> writer_;
  parquet::RowGroupWriter* group_ = nullptr;
};

}  // namespace

std::unique_ptr<ParquetOutput> create_parquet(ArrowSchema& schema, ParquetCodec::Append append) {
  return std::make_unique<Output>(schema, std::move(append));
}

}  // namespace bwchain
