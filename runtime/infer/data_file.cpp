#include "runtime/infer/data_file.h"

#include <ranges>

#include "compiler/program/record.h"
#include "runtime/io/column_map.h"

namespace bwchain::inference {
namespace {

class TextSink final : public RecordSink {
 public:
  TextSink(const Schema& schema, const DataFile::TakeCells& take) : schema_(schema), take_(take) {}

  void add(std::size_t task, std::string_view records) override {
    std::vector<std::string_view> cells;
    for (const char* record = records.begin(); record != records.end(); record += record_size(record)) {
      for (const Field& field : schema_.fields()) cells.push_back(read_field(field, record).text());
    }
    take_(task, cells);
  }

 private:
  const Schema& schema_;
  const DataFile::TakeCells& take_;
};

struct Discard final : RecordSink {
  void add(std::size_t, std::string_view) override {}
};

}  // namespace

std::filesystem::path unpacked_name(const std::filesystem::path& file) {
  return file.extension() == ".gz" || file.extension() == ".zst" ? file.stem() : file.filename();
}

DataFile::DataFile(std::filesystem::path file, Endpoint::Format file_format, FileOptions file_options,
                   const Workers& threads)
    : path(std::move(file)),
      format(file_format),
      options(std::move(file_options)),
      workers(threads),
      columns(columns_of(format, path, options, workers)),
      addresses(distinct_names(columns | std::views::transform(&Column::name) | std::ranges::to<std::vector>())) {}

void DataFile::read_as_text(std::span<const std::size_t> wanted_columns, const TakeCells& take) const {
  if (wanted_columns.empty()) return;
  std::vector<Field> fields;
  for (const std::size_t column : wanted_columns) {
    fields.push_back({.name = addresses[column], .type = string_type, .column = addresses[column]});
  }
  const Schema schema(std::move(fields));
  TextSink sink(schema, take);
  read_file(format, path, options, {schema, workers, sink});
}

ReadSummary DataFile::try_load(std::vector<Field> fields, const FileOptions& stated) const {
  Discard sink;
  return read_file(format, path, stated, {Schema(std::move(fields)), workers, sink});
}

}  // namespace bwchain::inference
