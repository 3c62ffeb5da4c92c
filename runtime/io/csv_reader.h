#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "compiler/program/schema.h"
#include "runtime/table/parallel.h"
#include "runtime/table/record_sink.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// The arguments of `csv(...)`. An empty one is settled by the file.
struct CsvOptions {
  std::string separator;
  std::string decimal;
  std::string date;
  std::string encoding;
  bool header = true;
};

/// The cause names the option that is wrong and what it takes.
Outcome<void> validate(const CsvOptions& options);

struct CsvSummary {
  std::size_t rows = 0;
  std::size_t skipped_lines = 0;  ///< Titles, rules and repeated headers.
};

/// Is told the share of the work that is done, from 0 to 1, by any thread.
using Progress = std::function<void(double share)>;

/// Reads a file into records of `schema`, on all workers. How the records are split into tasks and runs depends on the
/// file alone. A record's mode is that of the schema's record mode field, if it has one.
///
/// A file with a fault throws `ProcessError`, listing the first 20 with line, field, value and cause; the sink may have
/// been given records by then. A row may take 16 MiB, and the header must start within the first 1,000 lines.
CsvSummary read_csv(const std::filesystem::path& file, const CsvOptions& options, const Schema& schema,
                    const Workers& workers, RecordSink& sink, const Progress& progress);

}  // namespace bwchain
