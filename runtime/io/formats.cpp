#include "runtime/io/formats.h"

#include "runtime/io/csv/csv_reader.h"
#include "runtime/io/csv/csv_writer.h"
#include "runtime/io/documents/json/json_layout.h"
#include "runtime/io/documents/json/json_reader.h"
#include "runtime/io/documents/xlsx/xlsx_reader.h"
#include "runtime/io/documents/xlsx/xlsx_writer.h"
#include "runtime/io/documents/xml/xml_reader.h"
#include "runtime/io/documents/xml/xml_writer.h"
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
    case Format::xlsx: return read_xlsx(file, options, reading);
    case Format::json: return read_json(file, options, reading);
    case Format::xml: return read_xml(file, options, reading);
    default: throw std::logic_error("not a file format");
  }
}

std::vector<Column> columns_of(Format format, const std::filesystem::path& file, const FileOptions& options,
                               const Workers& workers) {
  require_valid(options, file);
  switch (format) {
    case Format::csv: return csv_columns(file, options, workers);
    case Format::parquet: return parquet_columns(file);
    case Format::xlsx: return xlsx_columns(file, options, workers);
    case Format::json: return json_columns(file, options, workers);
    case Format::xml: return xml_columns(file, options, workers);
    default: throw std::logic_error("not a file format");
  }
}

void write_file(Format format, const Schema& schema, const ReadableTable& table, const FileOptions& options,
                const Workers& workers, PendingFile& out) {
  require_valid(options, out.name());
  switch (format) {
    case Format::csv: return write_csv(schema, table, options, workers, out);
    case Format::parquet: return write_parquet(schema, table, workers, out);
    case Format::xlsx: return write_xlsx(schema, table, options, workers, out);
    case Format::json:
      return print_table(schema, table, is_named_json_lines(out.name()) ? OutputFormat::json_lines : OutputFormat::json,
                         workers, [&](std::string_view text) { out.append(text); });
    case Format::xml: return write_xml(schema, table, options, workers, out);
    default: throw std::logic_error("not a file format");
  }
}

}  // namespace bwchain
