#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>
#include <ranges>

#include "compiler/program/values.h"
#include "runtime/io/sql/dialects.h"
#include "runtime/io/sql/postgres_rows.h"

namespace bwchain {
namespace {

/// Whatever the server's or the role's defaults are, values are spelled one way, a commit is durable, and no lock is
/// awaited for ever.
void begin(Connection& connection, std::string_view mode) {
  connection.execute(fmt::format("BEGIN ISOLATION LEVEL {}", mode));
  connection.execute(
      "SELECT set_config(name, value, true) FROM (VALUES ('client_encoding', 'UTF8'), ('DateStyle', 'ISO'), "
      "('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'local')), "
      "('TimeZone', 'UTC'), ('extra_float_digits', '3'), ('standard_conforming_strings', 'on'), "
      "('synchronize_seqscans', 'off'), ('client_min_messages', 'error'), "
      "('lock_timeout', coalesce(nullif(current_setting('lock_timeout'), '0'), '60s'))) AS settings (name, value)");
}

/// The schema is empty unless a dot parts it from the name.
std::pair<std::string, std::string> schema_and_name(std::string_view table) {
  const std::size_t dot = table.find('.');
  if (dot == std::string_view::npos) return {"", std::string(table)};
  return {std::string(table.substr(0, dot)), std::string(table.substr(dot + 1))};
}

bool is_exact_number(std::string_view type) {
  return type == "smallint" || type == "integer" || type == "bigint" || type == "numeric";
}

class PostgresSource final : public SqlSource {
 public:
  PostgresSource(const SqlAddress& address, const SqlTable& table, const Workers& workers)
      : connection_(address, table.name(), workers) {
    begin(connection_, "REPEATABLE READ, READ ONLY");
  }

  Connection& connection() override { return connection_; }

  std::string relation(std::string_view table) const override {
    const auto [schema, name] = schema_and_name(table);
    return schema.empty() ? sql_name(name) : fmt::format("{}.{}", sql_name(schema), sql_name(name));
  }

  /// The server describes a row of nulls, since the driver refuses a result with a type that it does not know.
  std::vector<SqlColumn> columns(const std::string& from) override {
    const std::string nulls = fmt::format(
        "(SELECT source.* FROM (SELECT) AS one LEFT JOIN (SELECT * FROM {} AS source LIMIT 0) AS source ON true)",
        from);
    std::vector<SqlColumn> columns;
    for (auto& row : connection_.texts(fmt::format("SELECT json_object_keys(row_to_json(n.*)) FROM {} AS n", nulls))) {
      columns.emplace_back(std::move(row[0]));
    }
    std::vector<std::string> types;
    for (const SqlColumn& column : columns) {
      // `coalesce` leads from a domain to its base type.
      const bool is_unique = std::ranges::count(columns, column.name, &SqlColumn::name) == 1;
      types.push_back(is_unique ? fmt::format("pg_typeof(coalesce(n.{}, NULL))::text", sql_name(column.name)) : "''");
    }
    const Connection::Texts found =
        connection_.texts(fmt::format("SELECT unnest(ARRAY[{}]::text[]) FROM {} AS n", fmt::join(types, ", "), nulls));
    for (auto&& [column, row] : std::views::zip(columns, found)) column.type = row[0];
    return columns;
  }

  std::string as_text(const SqlColumn& column, char mark) const override {
    const bool is_money = column.type == "money";
    const std::string text = fmt::format("source.{}{}::text", sql_name(column.name), is_money ? "::numeric" : "");
    const bool has_point =
        is_money || column.type == "numeric" || column.type == "real" || column.type == "double precision";
    return has_point && mark != '.' ? fmt::format("replace({}, '.', '{}')", text, mark) : text;
  }

  std::string condition(const SqlColumn& column, const LowerBound& bound, const FileOptions&) const override {
    const Type type = bound.field->type;
    const std::string cell = "source." + sql_name(column.name);
    const std::string lowest = printed(bound.value, type);
    if (type.is_numeric() && is_exact_number(column.type))
      return fmt::format("{0} >= {1} OR {0} = 0 OR {0} IS NULL", cell, lowest);
    const bool is_dated = column.type == "date" || column.type.starts_with("timestamp with");
    if (!is_dated || (type.kind != Kind::date && type.kind != Kind::timestamp)) return "true";
    return fmt::format("{0} >= {1}::timestamptz OR {0} IS NULL", cell, sql_text(lowest));
  }

 private:
  Connection connection_;
};

/// As `format_type` spells it.
std::string column_type(Type type) {
  switch (type.kind) {
    case Kind::boolean: return "boolean";
    case Kind::integer: return "bigint";
    case Kind::fixed: return fmt::format("numeric({},{})", type.length, type.scale);
    case Kind::decimal: return "numeric";
    case Kind::real: return "double precision";
    case Kind::date: return "date";
    case Kind::time: return "time without time zone";
    case Kind::timestamp: return "timestamp with time zone";
    default: return "text";
  }
}

class PostgresTarget final : public SqlTarget {
 public:
  PostgresTarget(const SqlAddress& address, const SqlTable& table, const Workers& workers)
      : connection_(address, table.name(), workers) {
    std::tie(schema_, table_) = schema_and_name(table.table);
    require_short(table_);
    begin(connection_, "READ COMMITTED");
    if (schema_.empty()) {
      schema_ = connection_.texts(
          fmt::format("SELECT coalesce((SELECT nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace "
                      "WHERE pg_class.oid = to_regclass({})), current_schema(), 'public')::text",
                      sql_text(sql_name(table_))))[0][0];
    }
    take_turn(table_);
  }

  Connection& connection() override { return connection_; }
  std::string relation() const override { return qualified(table_); }
  Layout layout() override { return layout_of(table_); }

  std::string definition(const Field& field) const override {
    require_short(field.name);
    return fmt::format("{} {}", sql_name(field.name), column_type(field.type));
  }

  bool holds(std::string_view declared, Type type) const override {
    int first = 0;
    int second = 0;
    if (type.kind == Kind::fixed && RE2::FullMatch(declared, R"(numeric\((\d+),(\d+)\))", &first, &second)) {
      return is_at_least_as_wide(type, Type::fixed(first, second));
    }
    if (type.kind == Kind::chars && RE2::FullMatch(declared, R"(character(?: varying)?\((\d+)\))", &first)) {
      return first >= type.length;
    }
    return declared == column_type(type) || (type.kind == Kind::fixed && declared == "numeric");
  }

  void create(const std::string& definitions) override {
    connection_.execute(fmt::format("CREATE TABLE {} ({})", relation(), definitions));
    connection_.execute(fmt::format("COMMENT ON TABLE {} IS {}", relation(), sql_text(own_table_mark)));
  }

  void insert(const std::vector<Feed>& feeds, const Schema& schema, const ReadableTable& rows) override {
    if (rows.row_count() == 0) return;  // The driver would send a COPY without its header.
    const auto is_direct = [&](const Feed& feed) { return holds(feed.column.type, feed.field->type); };
    if (std::ranges::all_of(feeds, is_direct)) return copy(schema_, table_, feeds, schema, rows);

    // A binary COPY converts nothing, so the rows pass through a table of their own types.
    std::vector<std::string> definitions, names, values;
    for (const auto& [field, column] : feeds) {
      names.push_back(sql_name(column.name));
      definitions.push_back(fmt::format("{} {}", names.back(), column_type(field->type)));
      values.push_back(fmt::format("{}::{}", names.back(), column.type));
    }
    connection_.execute(fmt::format("CREATE TABLE pg_temp.bwchain_rows ({})", fmt::join(definitions, ", ")));
    copy("pg_temp", "bwchain_rows", feeds, schema, rows);
    for (const Feed& feed : feeds) {
      if (!is_direct(feed)) require_exact(feed);
    }
    connection_.execute(fmt::format("INSERT INTO {} ({}) SELECT {} FROM pg_temp.bwchain_rows", relation(),
                                    fmt::join(names, ", "), fmt::join(values, ", ")));
    connection_.execute("DROP TABLE pg_temp.bwchain_rows");
  }

  std::string receipts() override {
    if (layout_of(receipts_table).columns.empty()) {
      take_turn(receipts_table);
      connection_.execute(
          fmt::format("CREATE TABLE IF NOT EXISTS {} (receipt text PRIMARY KEY, written timestamptz DEFAULT now())",
                      qualified(receipts_table)));
    }
    return qualified(receipts_table);
  }

 private:
  std::string qualified(std::string_view table) const {
    return fmt::format("{}.{}", sql_name(schema_), sql_name(table));
  }

  /// The server would cut a longer name short.
  void require_short(std::string_view name) const {
    constexpr std::size_t longest = 63;
    if (name.size() > longest)
      connection_.fail("{} has more than the {} bytes that a name may have", shown_cell(name), longest);
  }

  /// Waits for the end of any other transaction that has taken its turn. The table need not exist.
  void take_turn(std::string_view table) {
    connection_.execute(fmt::format("SELECT pg_advisory_xact_lock(hashtext('bwchain'), hashtext({}))::text",
                                    sql_text(qualified(table))));
  }

  Layout layout_of(std::string_view table) {
    Layout layout;
    for (auto& row : connection_.texts(fmt::format(
             "SELECT attname::text, format_type(atttypid, atttypmod), coalesce(obj_description(c.oid, 'pg_class'), '') "
             "FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace "
             "WHERE nspname = {} AND relname = {} AND attnum > 0 AND NOT attisdropped ORDER BY attnum",
             sql_text(schema_), sql_text(table)))) {
      layout.columns.emplace_back(std::move(row[0]), std::move(row[1]));
      layout.is_own = row[2].contains(own_table_mark);
    }
    return layout;
  }

  void copy(const std::string& table_schema, const std::string& table, const std::vector<Feed>& feeds,
            const Schema& schema, const ReadableTable& rows) {
    ArrowExport batches(schema, rows, connection_.workers(), connection_.name());
    std::vector<std::string> names(feeds.size());
    std::ranges::transform(feeds, names.begin(), [](const Feed& feed) { return feed.column.name; });
    sending(batches, [&] { connection_.copy(table_schema, table, postgres_rows(batches, names)); });
  }

  /// Each value must come back from the column's type as it was.
  void require_exact(const Feed& feed) {
    const Type type = feed.field->type;
    const bool is_exact = type.kind == Kind::numc || type.kind == Kind::fixed;
    // Unlike a query, this statement tells why a cast has failed.
    connection_.execute(
        fmt::format("CREATE TABLE pg_temp.bwchain_changed AS SELECT {0}::text FROM pg_temp.bwchain_rows "
                    "WHERE {0}::{1}::{2} <> {0}::{2} LIMIT 1",
                    sql_name(feed.column.name), feed.column.type, is_exact ? "numeric" : column_type(type)));
    const Connection::Texts changed = connection_.texts("SELECT * FROM pg_temp.bwchain_changed");
    if (!changed.empty()) refuse_value(feed, changed[0][0]);
    connection_.execute("DROP TABLE pg_temp.bwchain_changed");
  }

  Connection connection_;
  std::string schema_;
  std::string table_;
};

}  // namespace

std::unique_ptr<SqlSource> postgres_source(const SqlAddress& address, const SqlTable& table, const Workers& workers) {
  return std::make_unique<PostgresSource>(address, table, workers);
}

std::unique_ptr<SqlTarget> postgres_target(const SqlAddress& address, const SqlTable& table, const Workers& workers) {
  return std::make_unique<PostgresTarget>(address, table, workers);
}

}  // namespace bwchain
