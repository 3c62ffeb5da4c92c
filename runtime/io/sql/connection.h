#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/io/arrow/owned.h"
#include "runtime/io/sql/address.h"
#include "runtime/table/parallel.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {

/// `name` as an identifier of SQL.
std::string sql_name(std::string_view name);

/// For what a statement with a result needs, since the PostgreSQL driver binds no values to one.
std::string sql_text(std::string_view text);

/// An ADBC connection. Each failure is a `ProcessError` that starts with `name`. Closing it ends an open transaction
/// without a trace.
class Connection {
 public:
  using Consume = std::function<void(ArrowArrayStream&)>;
  using Texts = std::vector<std::vector<std::string>>;

  Connection(const SqlAddress& address, std::string name, const Workers& workers);
  ~Connection();

  const std::string& name() const { return name_; }
  const Workers& workers() const { return workers_; }

  void execute(const std::string& sql);

  /// If the stream breaks off, this throws the cause, whatever `consume` makes of it.
  void query(const std::string& sql, const Consume& consume);

  /// The same for a `SELECT` of these columns of text that may fail on any row.
  void query_texts(const std::string& sql, std::span<const std::string> columns, const Consume& consume);

  /// The rows of a small result whose columns are all text, and never null.
  Texts texts(const std::string& sql);

  /// Runs `sql` for each row.
  void execute_for(const std::string& sql, Owned<ArrowArrayStream> rows);

  /// Appends rows to a table by the driver's bulk path.
  void copy(const std::string& table_schema, const std::string& table, Owned<ArrowArrayStream> rows);

  template <typename... Arguments>
  [[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
    workers_.stop_if_interrupted();
    throw ProcessError("{}: {}", name_, fmt::format(format, std::forward<Arguments>(arguments)...));
  }

 private:
  struct Handles;
  class Statement;

  void read(const std::string& sql, bool skips_a_row, const Consume& consume);

  template <typename Function, typename... Arguments>
  void call(Function function, Arguments... arguments) const;

  std::string name_;
  const Workers& workers_;
  SqlAddress::System system_;
  std::unique_ptr<Handles> handles_;
};

}  // namespace bwchain
