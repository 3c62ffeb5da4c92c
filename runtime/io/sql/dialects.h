#pragma once

#include "runtime/io/arrow/arrow_writer.h"
#include "runtime/io/sql/connection.h"
#include "runtime/io/sql/sql_table.h"

/// What reading and writing a table need to know of each kind of database.
namespace bwchain {

/// Throws the fault of a URI.
SqlAddress address_of(const SqlTable& table);

struct SqlColumn {
  std::string name;
  std::string type;  ///< As the database spells it.
};

/// A table or query, in a transaction that can change nothing.
class SqlSource {
 public:
  virtual ~SqlSource() = default;

  virtual Connection& connection() = 0;

  /// A table's name as SQL.
  virtual std::string relation(std::string_view table) const = 0;

  /// `from` is a table or a query in parentheses.
  virtual std::vector<SqlColumn> columns(const std::string& from) = 0;

  /// An expression that gives the column's values as text that loses nothing. A number gets the decimal `mark`.
  virtual std::string as_text(const SqlColumn& column, char mark) const = 0;

  /// A condition that all rows meet whose value is initial or not below the bound.
  virtual std::string condition(const SqlColumn& column, const LowerBound& bound, const FileOptions& options) const = 0;
};

std::unique_ptr<SqlSource> sqlite_source(const SqlAddress& address, const SqlTable& table, const Workers& workers);
std::unique_ptr<SqlSource> postgres_source(const SqlAddress& address, const SqlTable& table, const Workers& workers);

/// Marks a table as ours. It is a comment, so it goes when someone else makes the table anew.
constexpr std::string_view own_table_mark = "made by bwchain";

constexpr std::string_view receipts_table = "bwchain_receipts";

/// A table to write, in a transaction that no other writer of it overlaps.
class SqlTarget {
 public:
  struct Layout {
    std::vector<SqlColumn> columns;  ///< None if there is no table.
    bool is_own = false;
  };

  /// A field, and the column that takes it.
  struct Feed {
    const Field* field;
    SqlColumn column;
  };

  virtual ~SqlTarget() = default;

  virtual Connection& connection() = 0;

  /// The table's name as SQL.
  virtual std::string relation() const = 0;
  virtual Layout layout() = 0;

  /// The column that we make for a field, as `CREATE TABLE` wants it.
  virtual std::string definition(const Field& field) const = 0;

  /// Whether a column of this type keeps each value of the field's.
  virtual bool holds(std::string_view column_type, Type type) const = 0;

  virtual void create(const std::string& definitions) = 0;

  /// There is a feed for each visible field, in order. It fails rather than let a column change a value.
  virtual void insert(const std::vector<Feed>& feeds, const Schema& schema, const ReadableTable& rows) = 0;

  /// The name as SQL of the table of receipts, which this makes if there is none.
  virtual std::string receipts() = 0;

 protected:
  /// If `send` fails because the rows have, their cause is the one that is thrown.
  static void sending(const ArrowExport& rows, const std::function<void()>& send);

  [[noreturn]] void refuse_value(const Feed& feed, std::string_view value);
};

std::unique_ptr<SqlTarget> sqlite_target(const SqlAddress& address, const SqlTable& table, const Workers& workers);
std::unique_ptr<SqlTarget> postgres_target(const SqlAddress& address, const SqlTable& table, const Workers& workers);

}  // namespace bwchain
