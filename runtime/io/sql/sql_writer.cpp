#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "runtime/io/row_text.h"
#include "runtime/io/sql/dialects.h"

namespace bwchain {
namespace {

using Layout = SqlTarget::Layout;

/// A name that is equal but for its letter case will do.
const SqlColumn* column_for(const Field& field, const Layout& layout) {
  const auto is_alike = [&](const SqlColumn& column) {
    return std::ranges::equal(column.name, field.name, [](unsigned char one, unsigned char other) {
      return std::tolower(one) == std::tolower(other);
    });
  };
  auto found = std::ranges::find(layout.columns, field.name, &SqlColumn::name);
  if (found == layout.columns.end()) found = std::ranges::find_if(layout.columns, is_alike);
  return found == layout.columns.end() ? nullptr : &*found;
}

class TableWriter final : public SqlWriter {
 public:
  TableWriter(std::unique_ptr<SqlTarget> target, bool replaces_any)
      : target_(std::move(target)), connection_(target_->connection()), replaces_any_(replaces_any) {}

  void append(const Schema& schema, const ReadableTable& rows) override {
    const std::vector<const Field*> fields = visible_fields(schema);
    provide_columns(fields);
    const Layout layout = target_->layout();
    std::vector<SqlTarget::Feed> feeds;
    for (const Field* field : fields) {
      const SqlColumn* const column = column_for(*field, layout);
      if (!column) refuse_missing_column(*field, layout);
      feeds.emplace_back(field, *column);
    }
    target_->insert(feeds, schema, rows);
  }

  void start(const Schema& schema, const ReadableTable& rows) override {
    if (!replaces_any_ && has_rows(target_->layout()))
      connection_.fail(
          "the table has rows that this open hub has not sent as deltas; empty it, or say `replace: true`");
    replace(schema, rows);
  }

  void replace(const Schema& schema, const ReadableTable& rows) override {
    const Layout layout = target_->layout();
    const std::string table = target_->relation();
    if (layout.is_own && !still_fits(layout, visible_fields(schema))) {
      connection_.execute("DROP TABLE " + table);
    } else if (layout.is_own || (replaces_any_ && !layout.columns.empty())) {
      connection_.execute("DELETE FROM " + table);
    } else if (has_rows(layout)) {
      connection_.fail("the table has rows, and bwchain has not made it; to replace them, say `replace: true`");
    }
    append(schema, rows);
  }

  bool leave_receipt(std::string_view receipt) override {
    return !connection_
                .texts(fmt::format("INSERT INTO {} (receipt) VALUES ({}) ON CONFLICT DO NOTHING RETURNING receipt",
                                   target_->receipts(), sql_text(receipt)))
                .empty();
  }

  void commit() override { connection_.execute("COMMIT"); }

 private:
  bool has_rows(const Layout& layout) {
    return !layout.columns.empty() &&
           !connection_.texts(fmt::format("SELECT 'row' FROM {} LIMIT 1", target_->relation())).empty();
  }

  /// Whether each column has a field, and holds it.
  bool still_fits(const Layout& layout, const std::vector<const Field*>& fields) const {
    const auto fits = [&](const Field* field) {
      const SqlColumn* const column = column_for(*field, layout);
      return column && target_->holds(column->type, field->type);
    };
    return std::ranges::count_if(fields, fits) == std::ssize(layout.columns);
  }

  /// Makes the table, or adds to one of our own the columns that it lacks.
  void provide_columns(const std::vector<const Field*>& fields) {
    const Layout layout = target_->layout();
    std::vector<std::string> missing;
    for (const Field* field : fields) {
      if (!column_for(*field, layout)) missing.push_back(target_->definition(*field));
    }
    if (layout.columns.empty()) return target_->create(fmt::format("{}", fmt::join(missing, ", ")));
    if (!layout.is_own) return;
    for (const std::string& definition : missing) {
      connection_.execute(fmt::format("ALTER TABLE {} ADD COLUMN {}", target_->relation(), definition));
    }
  }

  [[noreturn]] void refuse_missing_column(const Field& field, const Layout& layout) const {
    const auto shown = [](const SqlColumn& column) { return shown_cell(column.name); };
    connection_.fail("the table has no column {}, only {}; bwchain adds columns only to tables that it has made",
                     shown_cell(field.name), fmt::join(layout.columns | std::views::transform(shown), ", "));
  }

  std::unique_ptr<SqlTarget> target_;
  Connection& connection_;
  bool replaces_any_;
};

}  // namespace

void SqlTarget::sending(const ArrowExport& rows, const std::function<void()>& send) {
  try {
    send();
  } catch (const ProcessError&) {
    rows.rethrow_failure();
    throw;
  }
  rows.rethrow_failure();
}

void SqlTarget::refuse_value(const Feed& feed, std::string_view value) {
  connection().fail("the column {} is {}, which would change the value {} of this {} field; change the column's type",
                    shown_cell(feed.column.name), feed.column.type, shown_cell(value), feed.field->type);
}

std::unique_ptr<SqlWriter> write_sql(const SqlTable& table, const Workers& workers) {
  const SqlAddress address = address_of(table);
  if (table.table.empty()) throw ProcessError("{}: the name of the table is empty", address.shown);
  const auto open = address.system == SqlAddress::System::sqlite ? sqlite_target : postgres_target;
  return std::make_unique<TableWriter>(open(address, table, workers), table.replaces_any);
}

}  // namespace bwchain
