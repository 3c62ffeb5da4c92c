#include "runtime/io/sql/sql_table.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "runtime/io/arrow/arrow_reader.h"
#include "runtime/io/column_map.h"
#include "runtime/io/sql/dialects.h"

namespace bwchain {
namespace {

/// The line break ends a comment that the query may close with.
std::string as_subquery(std::string_view query) {
  return fmt::format("({}\n)", query.substr(0, query.find_last_not_of("; \t\r\n") + 1));
}

bool feeds_a_number(std::uint32_t column, const ColumnMap& map, const Schema& schema) {
  return std::ranges::any_of(schema.fields(), [&](const Field& field) {
    return field.type.is_number() && map[schema.index_of(field)] == column;
  });
}

}  // namespace

std::string SqlTable::name() const {
  const Outcome<SqlAddress> address = parse_address(uri, folder);
  return fmt::format("{} in {}", table.empty() ? "the query" : table, address ? address->shown : "a database");
}

SqlAddress address_of(const SqlTable& table) {
  Outcome<SqlAddress> address = parse_address(table.uri, table.folder);
  if (!address) throw ProcessError("{}: {}", table.name(), address.error());
  return std::move(*address);
}

ReadSummary read_sql(const SqlTable& table, const FileOptions& options, const std::optional<LowerBound>& bound,
                     const Reading& reading) {
  require_valid(options, table.name());
  const SqlAddress address = address_of(table);
  const auto open = address.system == SqlAddress::System::sqlite ? sqlite_source : postgres_source;
  const std::unique_ptr<SqlSource> source = open(address, table, reading.workers);
  const std::string from = table.query.empty() ? source->relation(table.table) : as_subquery(table.query);

  const std::vector<SqlColumn> columns = source->columns(from);
  const auto names = columns | std::views::transform(&SqlColumn::name) | std::ranges::to<std::vector>();
  const Outcome<ColumnMap> map = HeaderMatcher(reading.schema).match(names);
  if (!map) source->connection().fail("{}", map.error());

  // Text is the one form in which the drivers deliver every type, and each cell of a SQLite column, unchanged.
  std::vector<std::string> cells;
  std::vector<std::string> wanted;
  for (std::uint32_t column = 0; column < columns.size(); ++column) {
    if (!std::ranges::contains(*map, column)) continue;
    const char mark = options.decimal == "," && feeds_a_number(column, *map, reading.schema) ? ',' : '.';
    wanted.push_back(names[column]);
    cells.push_back(fmt::format("{} AS {}", source->as_text(columns[column], mark), sql_name(names[column])));
  }
  std::string sql = fmt::format("SELECT {} FROM {} AS source", fmt::join(cells, ", "), from);

  if (bound && bound->field->type.kind != Kind::real && !bound->field->type.is_text() && bound->value.number > 0) {
    const std::uint32_t column = (*map)[reading.schema.index_of(*bound->field)];
    if (column != no_column) sql += " WHERE " + source->condition(columns[column], *bound, options);
  }

  ReadSummary summary;
  source->connection().query_texts(
      sql, wanted, [&](ArrowArrayStream& stream) { summary = read_arrow(stream, table.name(), options, reading); });
  return summary;
}

}  // namespace bwchain
