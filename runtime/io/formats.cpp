#include "runtime/io/formats.h"

#include "runtime/io/csv/csv_reader.h"
#include "runtime/io/csv/csv_writer.h"
#include "runtime/io/parquet/parquet_reader.h"
#include "runtime/io/parquet/parquet_writer.h"

namespace bwchain {

using Format = Endpoint::Format;

ReadSummary read_file(Format format, const std::filesystem::path& file, const FileOptions& options,
                      const Reading& reading) {
  require_valid(options, file);
  switch (format) {
    case Format::csv: return read_csv(file, options, reading);
    case Format::parquet: return read_parquet(file, options, reading);
    default: throw ProcessError("this version cannot read the format of {}", file.string());
  }
}

std::vector<Column> columns_of(Format format, const std::filesystem::path& file, const FileOptions& options,
                               const Workers& workers) {
  require_valid(options, file);
  switch (format) {
    case Format::csv: return csv_columns(file, options, workers);
    case Format::parquet: return parquet_columns(file);
    default: throw ProcessError("this version cannot list the columns of {}", file.string());
  }
}

void write_file(Format format, const Schema& schema, const ReadableTable& table, const FileOptions& options,
                const Workers& workers, PendingFile& out) {
  require_valid(options, out.name());
  switch (format) {
    case Format::csv: return write_csv(schema, table, options, workers, out);
    case Format::parquet: return write_parquet(schema, table, workers, out);
    default: throw ProcessError("this version cannot write the format of {}", out.name());
  }
}

}  // namespace bwchain
