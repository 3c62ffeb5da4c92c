#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "compiler/program/values.h"
#include "runtime/io/sql/dialects.h"

namespace bwchain {
namespace {

/// A decimal of so many digits comes back from a REAL as it went in.
constexpr int digits_in_a_real = 15;

constexpr std::string_view wait_for_locks = "PRAGMA busy_timeout = 5000";

SqlAddress for_reading(SqlAddress address, const SqlTable& table) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(address.file, ignored)) {
    throw ProcessError("{}: there is no file {}", table.name(), address.file.string());
  }
  address.uri += "?mode=ro";
  return address;
}

SqlAddress for_writing(SqlAddress address, const SqlTable& table) {
  std::error_code error;
  std::filesystem::create_directories(address.file.parent_path(), error);
  if (error) throw ProcessError("{}: its folder cannot be made: {}", table.name(), error.message());
  return address;
}

/// SQLite notices missing pages, but takes zeros for the missing part of the last one.
void require_whole_pages(Connection& connection, const std::filesystem::path& file) {
  connection.texts("SELECT 'row' FROM sqlite_schema LIMIT 1");  // Takes the lock that keeps writers out.
  const std::uintmax_t page = std::stoul(connection.texts("SELECT page_size || '' FROM pragma_page_size").at(0).at(0));
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (!error && size % page != 0) connection.fail("the file is cut off or damaged: it ends inside a page");
}

/// What a column turns its values into, by section 3.1 of "Datatypes In SQLite".
enum class Affinity { none, text, numeric, real };

Affinity affinity_of(std::string_view type) {
  const auto has = [&](const char* words) { return RE2::PartialMatch(type, std::string("(?i)") + words); };
  if (has("INT")) return Affinity::numeric;
  if (has("CHAR|CLOB|TEXT")) return Affinity::text;
  if (has("BLOB|^$|^ANY$")) return Affinity::none;
  return has("REAL|FLOA|DOUB") ? Affinity::real : Affinity::numeric;
}

std::vector<SqlColumn> declared_columns(Connection& connection, std::string_view table) {
  std::vector<SqlColumn> columns;
  for (auto& row : connection.texts(fmt::format("SELECT name, type FROM pragma_table_info({})", sql_text(table)))) {
    columns.emplace_back(std::move(row[0]), std::move(row[1]));
  }
  return columns;
}

class SqliteSource final : public SqlSource {
 public:
  SqliteSource(const SqlAddress& address, const SqlTable& table, const Workers& workers)
      : connection_(for_reading(address, table), table.name(), workers), table_(table.table) {
    connection_.execute(std::string(wait_for_locks));
    connection_.execute("BEGIN");
    require_whole_pages(connection_, address.file);
  }

  Connection& connection() override { return connection_; }
  std::string relation(std::string_view table) const override { return sql_name(table); }

  std::vector<SqlColumn> columns(const std::string& from) override {
    // Only a table's own types tell what its cells can be; those of a view or a query are left empty.
    const bool is_table =
        !connection_.texts(fmt::format("SELECT type FROM pragma_table_list({}) WHERE type = 'table'", sql_text(table_)))
             .empty();
    const std::vector<SqlColumn> declared = is_table ? declared_columns(connection_, table_) : std::vector<SqlColumn>();
    std::vector<SqlColumn> columns;
    connection_.query(fmt::format("SELECT * FROM {} LIMIT 0", from), [&](ArrowArrayStream& stream) {
      Owned<ArrowSchema> schema;
      if (stream.get_schema(&stream, &schema) != 0) return;
      for (const ArrowSchema* column : std::span(schema.children, schema.n_children)) {
        // SQLite calls the second `a` of a subquery `a:1`.
        std::string name;
        const bool is_twin = !is_table && RE2::FullMatch(column->name, R"((.*):\d+)", &name) &&
                             std::ranges::contains(columns, name, &SqlColumn::name);
        if (!is_twin) name = column->name;
        const auto known = std::ranges::find(declared, name, &SqlColumn::name);
        columns.emplace_back(name, known == declared.end() ? "" : known->type);
      }
    });
    return columns;
  }

  /// A REAL gets the fewest digits that tell it from its neighbours. A null would make the driver guess a type.
  std::string as_text(const SqlColumn& column, char mark) const override {
    const std::string cell = "source." + sql_name(column.name);
    std::string real = fmt::format(
        "CASE +{0} WHEN CAST(printf('%.15g', {0}) AS REAL) THEN printf('%.15g', {0}) "
        "WHEN CAST(printf('%!.16g', {0}) AS REAL) THEN printf('%!.16g', {0}) ELSE printf('%!.17g', {0}) END",
        cell);
    if (mark != '.') real = fmt::format("replace({}, '.', '{}')", real, mark);
    return fmt::format("CASE typeof({0}) WHEN 'real' THEN {1} WHEN 'null' THEN '' ELSE CAST({0} AS TEXT) END", cell,
                       real);
  }

  std::string condition(const SqlColumn& column, const LowerBound& bound, const FileOptions& options) const override {
    const std::string cell = "source." + sql_name(column.name);
    const Type type = bound.field->type;
    if (type.is_numeric()) {
      // Any text sorts above all numbers, and so passes, unless the column makes text of the bound; `+` prevents that.
      const Affinity affinity = affinity_of(column.type);
      const bool holds_numbers = affinity == Affinity::numeric || affinity == Affinity::real;
      const std::string lowest = printed(bound.value, type);
      const std::string whole = lowest.substr(0, lowest.find('.'));
      // A REAL may lie a rounding error below the digits that it is read as.
      return fmt::format("{0}{1} >= {2} * (1 - 1e-14) OR {1} = 0 OR {1} IS NULL", holds_numbers ? "" : "+", cell,
                         whole);
    }
    if ((type.kind != Kind::date && type.kind != Kind::timestamp) || !options.date.empty()) return "true";
    // Only a cell that starts with an ISO date can be compared. Its time zone may put it a day later.
    return fmt::format(
        "({0} GLOB '[1-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]*' AND substr({0}, 1, 10) < date({1}, '-1 day')) "
        "IS NOT TRUE",
        cell, sql_text(printed(bound.value, type).substr(0, std::size("YYYY-MM-DD") - 1)));
  }

 private:
  Connection connection_;
  std::string table_;
};

bool is_decimal(Type type) { return type.kind == Kind::fixed || type.kind == Kind::decimal; }
bool always_fits_a_real(Type type) { return type.length > 0 && type.length <= digits_in_a_real; }

std::string_view column_type(Type type) {
  switch (type.kind) {
    case Kind::boolean: return "BOOLEAN";
    case Kind::integer: return "INTEGER";
    case Kind::real: return "REAL";
    case Kind::date: return "DATE";
    case Kind::time: return "TIME";
    case Kind::timestamp: return "TIMESTAMP";
    // A column without a type takes numbers and text as they come.
    case Kind::fixed:
    case Kind::decimal: return always_fits_a_real(type) ? "NUMERIC" : "";
    default: return "TEXT";
  }
}

/// A decimal is a number wherever that is exact, and else text.
std::string placeholder(Type type, std::size_t number, Affinity affinity) {
  if (!is_decimal(type) || affinity != Affinity::none) return fmt::format("?{}", number);
  return fmt::format(
      "iif(length(ltrim(replace(iif(instr(?{0}, '.'), rtrim(?{0}, '0'), ?{0}), '.', ''), '-0')) <= {1}, "
      "CAST(?{0} AS NUMERIC), ?{0})",
      number, digits_in_a_real);
}

/// Whether a column that makes numbers of all it can would give this value back.
bool survives_as_number(const std::string& value, Type type) {
  static const RE2 number(R"(\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\s*)");
  static const RE2 plain_integer(R"(0|-?[1-9]\d{0,14})");
  if (!type.is_numeric()) return !RE2::FullMatch(value, number) || RE2::FullMatch(value, plain_integer);
  const std::size_t first = value.find_first_not_of("-0.");
  if (first == std::string::npos) return true;
  const std::size_t last = value.contains('.') ? value.find_last_not_of('0') : value.size() - 1;
  return std::ranges::count_if(value.substr(first, last + 1 - first), is_cell_digit) <= digits_in_a_real;
}

class SqliteTarget final : public SqlTarget {
 public:
  SqliteTarget(const SqlAddress& address, const SqlTable& table, const Workers& workers)
      : connection_(for_writing(address, table), table.name(), workers), table_(table.table) {
    connection_.execute(std::string(wait_for_locks));
    // Below this level, a power cut can bring the journal back and undo a commit.
    connection_.execute("PRAGMA synchronous = EXTRA");
    connection_.execute("BEGIN IMMEDIATE");
    require_whole_pages(connection_, address.file);
  }

  Connection& connection() override { return connection_; }
  std::string relation() const override { return sql_name(table_); }

  Layout layout() override {
    const std::string marked =
        fmt::format("SELECT name FROM sqlite_schema WHERE name = {} COLLATE NOCASE AND instr(sql, '/* {} */')",
                    sql_text(table_), own_table_mark);
    return {declared_columns(connection_, table_), !connection_.texts(marked).empty()};
  }

  std::string definition(const Field& field) const override {
    return fmt::format("{} {}", sql_name(field.name), column_type(field.type));
  }

  bool holds(std::string_view declared, Type type) const override {
    return declared == column_type(type) || (declared.empty() && is_decimal(type));
  }

  void create(const std::string& definitions) override {
    connection_.execute(fmt::format("CREATE TABLE {} (/* {} */ {})", relation(), own_table_mark, definitions));
  }

  void insert(const std::vector<Feed>& feeds, const Schema& schema, const ReadableTable& rows) override {
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (const Feed& feed : feeds) {
      require_exact(feed, rows);
      names.push_back(sql_name(feed.column.name));
      values.push_back(placeholder(feed.field->type, names.size(), affinity_of(feed.column.type)));
    }
    const std::string sql =
        fmt::format("INSERT INTO {} ({}) VALUES ({})", relation(), fmt::join(names, ", "), fmt::join(values, ", "));
    ArrowExport batches(schema, rows, connection_.workers(), connection_.name(), [](Type type) {
      return type.kind != Kind::boolean && type.kind != Kind::integer && type.kind != Kind::real;
    });
    sending(batches, [&] { connection_.execute_for(sql, batches.stream()); });
  }

  std::string receipts() override {
    connection_.execute(fmt::format(
        "CREATE TABLE IF NOT EXISTS {} (receipt TEXT PRIMARY KEY, written TIMESTAMP DEFAULT CURRENT_TIMESTAMP)",
        receipts_table));
    return std::string(receipts_table);
  }

 private:
  void require_exact(const Feed& feed, const ReadableTable& rows) {
    const Type type = feed.field->type;
    const Affinity affinity = affinity_of(feed.column.type);
    if (affinity == Affinity::none || affinity == Affinity::text || type.kind == Kind::real) return;
    if (holds(feed.column.type, type) || (type.kind == Kind::integer && affinity == Affinity::numeric)) return;
    rows.for_each([&](const Row& row) {
      const std::string value = printed(read_field(*feed.field, row), type);
      if (!survives_as_number(value, type)) refuse_value(feed, value);
    });
  }

  Connection connection_;
  std::string table_;
};

}  // namespace

std::unique_ptr<SqlSource> sqlite_source(const SqlAddress& address, const SqlTable& table, const Workers& workers) {
  return std::make_unique<SqliteSource>(address, table, workers);
}

std::unique_ptr<SqlTarget> sqlite_target(const SqlAddress& address, const SqlTable& table, const Workers& workers) {
  return std::make_unique<SqliteTarget>(address, table, workers);
}

}  // namespace bwchain
