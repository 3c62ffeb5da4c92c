#pragma once

#include <functional>
#include <optional>
#include <string>

#include "compiler/program/schema.h"
#include "runtime/table/parallel.h"
#include "runtime/table/record_sink.h"

namespace bwchain {

/// Is told the share of the work that is done, from 0 to 1, by any thread.
using Progress = std::function<void(double share)>;

/// What every reader is given. It makes records of `schema`, whose split into tasks and runs depends on the data alone.
/// A record's mode is that of the schema's record mode field, if it has one.
///
/// Faults throw one `ProcessError`, which lists the first 20 with place, field, value and cause; the sink may have been
/// given records by then. If the schema has a `fault_field()`, faulty cells and rows become records instead.
struct Reading {
  const Schema& schema;
  const Workers& workers;
  RecordSink& sink;
  Progress progress;
};

struct ReadSummary {
  std::size_t rows = 0;
  std::size_t skipped_lines = 0;  ///< Titles, rules and repeated headers.
};

/// As a file describes it to someone who has no schema.
struct Column {
  std::string name;
  std::optional<Type> type;  ///< Where the file declares one.
  bool is_readable = true;   ///< False if no field can take it, as for a nested one.
};

}  // namespace bwchain
