#pragma once

#include <functional>
#include <memory>
#include <string>

#include "runtime/io/arrow/owned.h"
#include "runtime/table/parallel.h"
#include "runtime/table/readable_table.h"

namespace bwchain {

/// Chooses the types that a destination lacks. Their values go as text: `-12.50`, `2026-03-02`, `24:00:00`.
using AsText = std::function<bool(Type)>;

/// The fields that are not hidden, as a stream of struct batches in the table's order. The schema, the table and the
/// workers must outlive it.
///
///     bool                     boolean        int         int64
///     char, string             utf8           float       float64
///     numc, with its zeros     utf8           dec(p,s)    decimal128(p,s)
///     record mode              utf8           dec         decimal128(38,s), with a scale that is exact for all rows
///     date                     date32         time        time64[us], up to and including 24:00:00
///     timestamp                timestamp[us, UTC]
///
/// An initial date or timestamp is null, also as text, and nothing else is. A `dec` column that no scale suits throws a
/// `ProcessError` here, which calls the destination `name`.
class ArrowExport {
 public:
  ArrowExport(const Schema& schema, const ReadableTable& table, const Workers& workers, const std::string& name,
              const AsText& as_text = {});
  ArrowExport(const ArrowExport&) = delete;
  ArrowExport& operator=(const ArrowExport&) = delete;
  ~ArrowExport();

  /// The type that each column has in the stream: `string` for all text, and a `dec` with the size that it was given.
  std::vector<Type> column_types() const;

  /// A new stream from the first row. It must not be read once this object has gone, but may be released later.
  Owned<ArrowArrayStream> stream();

  /// A stream can only report that it failed. Call this when its consumer does: it throws what the cause was, such as
  /// `Interrupted`, if that lay here.
  void rethrow_failure() const;

 private:
  struct Plan;
  class Cursor;

  std::unique_ptr<Plan> plan_;
};

}  // namespace bwchain
