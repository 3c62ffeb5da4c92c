#include "runtime/storage/database.h"

#include <sqlite3.h>

#include "stdlib/primitives/outcome.h"

namespace bwchain {
namespace {

/// Writers hold the catalog only while they commit.
constexpr int patience_in_milliseconds = 120'000;

}  // namespace

std::int64_t Database::Row::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string_view Database::Row::bytes(int column) const {
  const auto* const start = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {start, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }
void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(const std::filesystem::path& file) : name_(file.string()) {
  sqlite3* connection = nullptr;
  // An absolute path cannot be taken for a URI.
  const int status = sqlite3_open_v2(file.empty() ? ":memory:" : std::filesystem::absolute(file).c_str(), &connection,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection);
  if (status != SQLITE_OK) refuse();
  sqlite3_busy_timeout(connection, patience_in_milliseconds);
}

void Database::refuse() const {
  const int code = sqlite3_errcode(connection_.get());
  const char* const why = sqlite3_errmsg(connection_.get());
  if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
    throw ProcessError("{} is damaged: {}. Restore the warehouse from a backup", name_, why);
  throw ProcessError("cannot use {}: {}", name_, why);
}

void Database::run(const char* sql, Parameters parameters, const std::function<void(const Row&)>& visit) {
  std::unique_ptr<sqlite3_stmt, Close>& prepared = statements_[sql];
  if (!prepared && sqlite3_prepare_v2(connection_.get(), sql, -1, std::out_ptr(prepared), nullptr) != SQLITE_OK)
    refuse();
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared.get(), sqlite3_reset);
  int place = 0;
  for (const Parameter& parameter : parameters) {
    int status = SQLITE_OK;
    if (const auto* number = std::get_if<std::int64_t>(&parameter)) {
      status = sqlite3_bind_int64(statement.get(), ++place, *number);
    } else if (const auto* text = std::get_if<std::string_view>(&parameter)) {
      status = sqlite3_bind_text64(statement.get(), ++place, text->empty() ? "" : text->begin(), text->size(),
                                   SQLITE_STATIC, SQLITE_UTF8);
    } else {
      const std::string_view bytes = std::get<Blob>(parameter).bytes;
      status = sqlite3_bind_blob64(statement.get(), ++place, bytes.begin(), bytes.size(), SQLITE_STATIC);
    }
    if (status != SQLITE_OK) refuse();
  }
  for (int status = sqlite3_step(statement.get()); status != SQLITE_DONE; status = sqlite3_step(statement.get())) {
    if (status != SQLITE_ROW) refuse();
    if (visit) visit(Row(statement.get()));
  }
}

std::int64_t Database::number(const char* sql, Parameters parameters) {
  std::int64_t result = 0;
  run(sql, parameters, [&](const Row& row) { result = row.number(0); });
  return result;
}

void Database::read(const std::function<void()>& body) {
  run("BEGIN");
  const std::unique_ptr<Database, void (*)(Database*)> ends(this, [](Database* self) { self->end_transaction(); });
  body();
}

bool Database::write(const std::function<void()>& body, bool may_wait) {
  sqlite3_busy_timeout(connection_.get(), may_wait ? patience_in_milliseconds : 0);
  const int status = sqlite3_exec(connection_.get(), "BEGIN IMMEDIATE", nullptr, nullptr, nullptr);
  sqlite3_busy_timeout(connection_.get(), patience_in_milliseconds);
  if (status == SQLITE_BUSY && !may_wait) return false;
  if (status != SQLITE_OK) refuse();
  try {
    body();
    run("COMMIT");
  } catch (...) {
    end_transaction();
    throw;
  }
  return true;
}

void Database::end_transaction() noexcept {
  if (!sqlite3_get_autocommit(connection_.get()))
    sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::set_synced(bool is_synced) {
  // A pragma may take effect as it is prepared, so it cannot be prepared once.
  const char* const sql = is_synced ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL";
  if (sqlite3_exec(connection_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK) refuse();
}

void Database::copy_to(Database& other) {
  sqlite3_backup* const backup = sqlite3_backup_init(other.connection_.get(), "main", connection_.get(), "main");
  if (!backup) other.refuse();
  const int status = sqlite3_backup_step(backup, -1);
  if (sqlite3_backup_finish(backup) != SQLITE_OK || status != SQLITE_DONE) other.refuse();
}

}  // namespace bwchain
