#pragma once

#include <functional>
#include <string_view>

#include "runtime/table/parallel.h"
#include "runtime/table/readable_table.h"

namespace bwchain {

enum class OutputFormat { table, csv, json, json_lines };

/// Is given the text in order, by one thread at a time.
using TextSink = std::function<void(std::string_view)>;

/// Writes the fields that are not hidden: as a table literal, as CSV with a header, or as JSON objects.
void print_table(const Schema& schema, const ReadableTable& table, OutputFormat format, const Workers& workers,
                 const TextSink& out);

}  // namespace bwchain
