#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "runtime/io/csv_reader.h"
#include "runtime/table/readable_table.h"

namespace bwchain {

enum class OutputFormat { table, csv, json };

/// Is given the text in order, by one thread at a time.
using TextSink = std::function<void(std::string_view)>;

/// Writes the fields that are not hidden: as a table literal, as CSV with a header, or as a JSON array of objects.
void print_table(const Schema& schema, const ReadableTable& table, OutputFormat format, const Workers& workers,
                 const TextSink& out);

/// Writes a CSV file that appears whole or not at all, making its folder if need be. With `guard`, text that a
/// spreadsheet would run as a formula gets a leading apostrophe, which `read_csv` takes off again.
void export_csv(const Schema& schema, const ReadableTable& table, const std::filesystem::path& file,
                const CsvOptions& options, bool guard, const Workers& workers);

}  // namespace bwchain
