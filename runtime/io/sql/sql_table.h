#pragma once

#include <memory>

#include "compiler/program/datum.h"
#include "runtime/io/file_options.h"
#include "runtime/io/reading.h"
#include "runtime/table/readable_table.h"

/// Tables of SQLite and PostgreSQL. No message holds any part of a password.
namespace bwchain {

/// The arguments of `database(...)`.
struct SqlTable {
  std::string uri;
  std::filesystem::path folder;  ///< Where the path of a SQLite file starts.
  std::string table;
  std::string query;  ///< In place of a table.
  bool replaces_any = false;

  /// For messages and the catalog: the table and the database, with nothing secret.
  std::string name() const;
};

/// Rows whose value of the field is lower, and not initial, are not wanted, though a reader may give them.
struct LowerBound {
  const Field* field;
  Datum value;
};

/// Reads one consistent state of the table. `options` are for numbers and dates that it holds as text.
ReadSummary read_sql(const SqlTable& table, const FileOptions& options, const std::optional<LowerBound>& bound,
                     const Reading& reading);

/// One transaction of a database. It changes nothing unless it commits.
class SqlWriter {
 public:
  virtual ~SqlWriter() = default;

  /// These write the fields that are not hidden, and make the table if there is none. `start` is the first of a row of
  /// appends, so it takes no table with rows unless `replaces_any`.
  virtual void start(const Schema& schema, const ReadableTable& rows) = 0;
  virtual void append(const Schema& schema, const ReadableTable& rows) = 0;
  virtual void replace(const Schema& schema, const ReadableTable& rows) = 0;

  /// Notes in the database that this transaction was made. False if one with the same receipt has committed before.
  virtual bool leave_receipt(std::string_view receipt) = 0;

  virtual void commit() = 0;
};

std::unique_ptr<SqlWriter> write_sql(const SqlTable& table, const Workers& workers);

}  // namespace bwchain
