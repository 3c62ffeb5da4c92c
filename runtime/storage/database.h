#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace bwchain {

/// A connection to an SQLite file, for one thread at a time. Every failure throws a `ProcessError` that names the file.
class Database {
 public:
  struct Blob {
    std::string_view bytes;
  };
  using Parameter = std::variant<std::int64_t, std::string_view, Blob>;
  using Parameters = std::initializer_list<Parameter>;

  /// Good until the next row.
  class Row {
   public:
    explicit Row(sqlite3_stmt* statement) : statement_(statement) {}
    std::int64_t number(int column) const;
    std::string_view bytes(int column) const;

   private:
    sqlite3_stmt* statement_;
  };

  /// With no file, it is in memory.
  explicit Database(const std::filesystem::path& file);

  /// `sql` is one statement and a literal; it is prepared once.
  void run(const char* sql, Parameters parameters = {}, const std::function<void(const Row&)>& visit = nullptr);
  /// The first column of the last row, or 0.
  std::int64_t number(const char* sql, Parameters parameters = {});

  bool has_table(std::string_view name) {
    return number("SELECT count(*) FROM sqlite_schema WHERE name = ?", {name}) > 0;
  }

  /// Runs `body` on one state of the database.
  void read(const std::function<void()>& body);
  /// Runs `body` in a transaction that writes. With `may_wait` false, returns false at once if another is under way.
  bool write(const std::function<void()>& body, bool may_wait = true);
  void end_transaction() noexcept;
  /// Whether later commits wait for the disk.
  void set_synced(bool is_synced);

  /// Copies what this connection sees into another, empty database.
  void copy_to(Database& other);

  const std::string& name() const { return name_; }

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  [[noreturn]] void refuse() const;

  std::string name_;
  std::unique_ptr<sqlite3, Close> connection_;
  std::map<const char*, std::unique_ptr<sqlite3_stmt, Close>> statements_;
};

}  // namespace bwchain
