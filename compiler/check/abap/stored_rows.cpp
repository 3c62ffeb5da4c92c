#include "compiler/check/abap/stored_rows.h"

#include "compiler/check/abap/conversions.h"
#include "compiler/check/lookups.h"
#include "stdlib/primitives/calendar.h"

namespace bwchain::abap {

StoredRows::StoredRows(Lowering& lowering, const StoredTable& table, const Term* where)
    : lowering_(lowering), table_(table), where_(lowering, where, *table.stored, true) {
  for (const auto& [place, value] : where_.key()) {
    const Field* const* const field = std::get_if<const Field*>(&table.columns[place]);
    if (!field || !(*field)->is_stored() || (*field)->type == decimal_type) continue;
    const Value fitted = lowering.now(moved(lowering, value, table.stored->leaves[place].scalar));
    known_[table.table->schema.index_of(**field)] =
        lowering.captured([&] { return held_in(lowering, fitted, (*field)->type); });
  }
}

Node StoredRows::meets_where(const Node& row) const {
  Node meets = where_.holds_for(table_.row(lowering_, row));
  if (!table_.must_be_last_day) return meets;
  return both(equal(field_of(row, *table_.must_be_last_day),
                    constant(Datum::of_number(std::to_underlying(Date::last)), date_type)),
              std::move(meets));
}

std::optional<std::pair<Node, Data>> StoredRows::by_whole_key() const {
  const Table& table = *table_.table;
  const auto is_known = [&](std::uint32_t field) { return known_.contains(field); };
  if (!table.object->is_keyed() || table.schema.keys().empty() || !std::ranges::all_of(table.schema.keys(), is_known))
    return std::nullopt;
  Node find{.op = Op::find, .span = lowering_.place, .schema = &table.schema};
  find.access =
      access(lowering_.scope, {.method = Access::Method::by_key, .table = &table, .fields = table.schema.keys()});
  for (const std::uint32_t field : table.schema.keys()) find.in.push_back(known_.at(field));
  const Node row = lowering_.now(std::move(find));
  return std::pair(both(make(Op::exists, bool_type, {}, row), meets_where(row)), table_.row(lowering_, row));
}

void StoredRows::for_each(const std::function<void(const Data& row)>& body) const {
  if (const std::optional<std::pair<Node, Data>> only = by_whole_key())
    return lowering_.when(only->first, [&] { body(only->second); });
  Scope& scope = lowering_.scope;
  const Schema* const schema = &table_.table->schema;
  const Node rows = scope.variable(scope.new_table(schema));
  Node read = statement(Op::read_matches, 0, rows, nothing());
  Access wanted{.method = Access::Method::by_fields, .table = table_.table};
  for (const auto& [field, value] : known_) {
    wanted.fields.push_back(field);
    read.in.push_back(value);
  }
  read.access = access(scope, std::move(wanted));
  read.span = lowering_.place;
  lowering_.emit(statement(Op::new_table, rows.index));
  lowering_.emit(std::move(read));
  const Node row = scope.variable(scope.new_row(schema));
  lowering_.emit(for_all_rows(rows, row.index, lowering_.block([&] {
    lowering_.when(meets_where(row), [&] { body(table_.row(lowering_, row)); });
  })));
}

}  // namespace bwchain::abap
