#include "runtime/io/sql/connection.h"

#include <arrow-adbc/adbc.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <condition_variable>
#include <mutex>
#include <ranges>
#include <thread>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

std::string enclosed(std::string_view text, char quote) {
  if (text.contains('\0')) throw ProcessError("{} has a character that no database takes", shown_cell(text));
  std::string quoted(1, quote);
  for (const char c : text) quoted.append(c == quote ? 2 : 1, c);
  return quoted + quote;
}

/// The database's own words, without the driver's wrapping and its copy of the statement.
std::string cause_in(const char* report) {
  static const RE2 statement(R"((?s)\s*(?:\n[Qq]uery(?: was)?:|\nLINE \d+:|\nCONTEXT:|\n\tThis probably means).*)");
  static const RE2 wrapping(
      R"((?s)^(?:.*?(?:ERROR|FATAL):  |(?:\[\w+\] )?(?:(?:[Ff]ailed to|PQ\w+ failed|Error )[^:]*: )*(?:PGRES_\w+ )?))");
  static const RE2 line_break(R"(\s*\n\s*)");
  std::string cause = report ? report : "";
  // A stray `&` in a password makes its rest look like an option.
  if (cause.contains("URI query parameter")) return "the URI has an unknown option; in a password, write & as %26";
  // Here the drivers drop what the database has said.
  if (cause.contains("(unknown error)")) return "the file is damaged, or cannot be read to its end";
  if (cause.contains("ReadHeader failed")) return "the server broke the statement off; its log has the cause";
  RE2::Replace(&cause, statement, "");
  RE2::Replace(&cause, wrapping, "");
  RE2::GlobalReplace(&cause, line_break, " ");
  std::string shown;
  append_visibly(shown, without_blanks(cause));
  return shown.empty() ? "the driver failed, and gave no cause" : shown;
}

/// Passes a stream on, and remembers whether it broke off.
struct WatchedStream : ArrowArrayStream {
  WatchedStream() : ArrowArrayStream{.get_schema = schema, .get_next = next, .get_last_error = error, .release = end} {}

  static WatchedStream& of(ArrowArrayStream* stream) { return *static_cast<WatchedStream*>(stream); }
  static int schema(ArrowArrayStream* self, ArrowSchema* out) {
    return of(self).note(of(self).source.get_schema(&of(self).source, out));
  }
  static int next(ArrowArrayStream* self, ArrowArray* out) {
    const int status = of(self).note(of(self).source.get_next(&of(self).source, out));
    if (status == 0 && out->release && out->length > 0 && std::exchange(of(self).skips_a_row, false)) {
      --out->length;
      for (ArrowArray* column : std::span(out->children, out->n_children)) {
        ++column->offset;
        --column->length;
      }
    }
    return status;
  }
  static const char* error(ArrowArrayStream* self) { return of(self).failure.c_str(); }
  static void end(ArrowArrayStream* self) { self->release = nullptr; }

  int note(int status) {
    if (status != 0 && failure.empty()) failure = cause_in(source.get_last_error(&source));
    return status;
  }

  Owned<ArrowArrayStream> source;
  std::string failure;
  bool skips_a_row = false;
};

std::string text_at(const ArrowArray& column, std::int64_t row) {
  const auto* const ends = static_cast<const std::int32_t*>(column.buffers[1]) + column.offset + row;
  if (ends[0] == ends[1]) return {};
  return {static_cast<const char*>(column.buffers[2]) + ends[0], static_cast<std::size_t>(ends[1] - ends[0])};
}

/// A call of the driver blocks for as long as the server works or waits, so Ctrl-C has to cancel it from outside.
void cancel_when_interrupted(const std::stop_token& stop, AdbcConnection* connection, const Workers* workers) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any pause;
  while (!pause.wait_for(lock, stop, std::chrono::milliseconds(100), [&] { return stop.stop_requested(); })) {
    if (workers->interrupted()) AdbcConnectionCancel(connection, nullptr);
  }
}

}  // namespace

std::string sql_name(std::string_view name) { return enclosed(name, '"'); }
std::string sql_text(std::string_view text) { return enclosed(text, '\''); }

struct Connection::Handles {
  ~Handles() {
    canceller = {};
    if (connection.private_data) AdbcConnectionRelease(&connection, nullptr);
    if (database.private_data) AdbcDatabaseRelease(&database, nullptr);
  }

  AdbcDatabase database{};
  AdbcConnection connection{};
  std::jthread canceller;
};

template <typename Function, typename... Arguments>
void Connection::call(Function function, Arguments... arguments) const {
  AdbcError error{};
  const AdbcStatusCode status = function(arguments..., &error);
  const std::string cause = status == ADBC_STATUS_OK ? "" : cause_in(error.message);
  if (error.release) error.release(&error);
  if (status != ADBC_STATUS_OK) fail("{}", cause);
}

class Connection::Statement {
 public:
  explicit Statement(Connection& connection) : connection_(connection) {
    connection.workers_.stop_if_interrupted();
    connection.call(AdbcStatementNew, &connection.handles_->connection, &statement_);
  }
  Statement(Connection& connection, const std::string& sql) : Statement(connection) {
    call(AdbcStatementSetSqlQuery, sql.c_str());
  }
  Statement(const Statement&) = delete;
  Statement& operator=(const Statement&) = delete;
  ~Statement() { AdbcStatementRelease(&statement_, nullptr); }

  template <typename Function, typename... Arguments>
  void call(Function function, Arguments... arguments) {
    connection_.call(function, &statement_, arguments...);
  }

  void run(ArrowArrayStream* result = nullptr) {
    std::int64_t rows = 0;
    call(AdbcStatementExecuteQuery, result, &rows);
  }

 private:
  Connection& connection_;
  AdbcStatement statement_{};
};

Connection::Connection(const SqlAddress& address, std::string name, const Workers& workers)
    : name_(std::move(name)), workers_(workers), system_(address.system), handles_(std::make_unique<Handles>()) {
  const bool is_sqlite = system_ == SqlAddress::System::sqlite;
  AdbcDatabase* const database = &handles_->database;
  call(AdbcDatabaseNew, database);
  call(AdbcDatabaseSetOption, database, "driver",
       is_sqlite ? "libadbc_driver_sqlite.so" : "libadbc_driver_postgresql.so");
  call(AdbcDatabaseSetOption, database, "uri", address.uri.c_str());
  call(AdbcDatabaseInit, database);
  call(AdbcConnectionNew, &handles_->connection);
  call(AdbcConnectionInit, &handles_->connection, database);
  if (!is_sqlite) handles_->canceller = std::jthread(cancel_when_interrupted, &handles_->connection, &workers);
}

Connection::~Connection() = default;

void Connection::execute(const std::string& sql) { Statement(*this, sql).run(); }

void Connection::query(const std::string& sql, const Consume& consume) { read(sql, false, consume); }

void Connection::query_texts(const std::string& sql, std::span<const std::string> columns, const Consume& consume) {
  if (system_ == SqlAddress::System::sqlite) return query(sql, consume);
  // The driver loses the cause of an error that comes before the first row, so an idle row goes ahead of the others.
  const auto idle = [](const std::string& column) { return "'' AS " + sql_name(column); };
  execute("SET LOCAL enable_parallel_append = off");
  read(fmt::format("SELECT {} UNION ALL {}", fmt::join(columns | std::views::transform(idle), ", "), sql), true,
       consume);
}

void Connection::read(const std::string& sql, bool skips_a_row, const Consume& consume) {
  Statement statement(*this, sql);
  if (system_ == SqlAddress::System::sqlite) {
    statement.call(AdbcStatementSetOption, "adbc.sqlite.query.batch_rows", "16384");
  }
  WatchedStream stream;
  stream.skips_a_row = skips_a_row;
  statement.run(&stream.source);
  try {
    consume(stream);
  } catch (const ProcessError&) {
    if (stream.failure.empty()) throw;
  }
  if (!stream.failure.empty()) fail("{}", stream.failure);
}

Connection::Texts Connection::texts(const std::string& sql) {
  Texts rows;
  query(sql, [&](ArrowArrayStream& stream) {
    for (Owned<ArrowArray> batch; stream.get_next(&stream, &batch) == 0 && batch.release; batch = {}) {
      for (std::int64_t row = 0; row < batch.length; ++row) {
        std::vector<std::string>& cells = rows.emplace_back();
        for (const ArrowArray* column : std::span(batch.children, batch.n_children)) {
          cells.push_back(text_at(*column, row));
        }
      }
    }
  });
  return rows;
}

void Connection::execute_for(const std::string& sql, Owned<ArrowArrayStream> rows) {
  Statement statement(*this, sql);
  statement.call(AdbcStatementPrepare);
  statement.call(AdbcStatementBindStream, &rows);
  statement.run();
}

void Connection::copy(const std::string& table_schema, const std::string& table, Owned<ArrowArrayStream> rows) {
  Statement statement(*this);
  statement.call(AdbcStatementSetOption, ADBC_INGEST_OPTION_TARGET_TABLE, table.c_str());
  statement.call(AdbcStatementSetOption, ADBC_INGEST_OPTION_TARGET_DB_SCHEMA, table_schema.c_str());
  statement.call(AdbcStatementSetOption, ADBC_INGEST_OPTION_MODE, ADBC_INGEST_OPTION_MODE_APPEND);
  statement.call(AdbcStatementBindStream, &rows);
  statement.run();
}

}  // namespace bwchain
