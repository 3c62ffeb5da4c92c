#pragma once

#include "runtime/io/table_output.h"

namespace bwchain {

/// Writes the part of a workbook that holds a header and the rows, and returns the part with the styles that it uses.
/// Messages call the workbook `file`.
std::string write_sheet(const Schema& schema, const ReadableTable& table, const std::string& file,
                        const Workers& workers, const TextSink& out);

constexpr std::string_view sheet_namespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

}  // namespace bwchain
