#include "compiler/check/command.h"

#include "compiler/check/expressions.h"
#include "compiler/check/names.h"
#include "compiler/program/modes.h"
#include "compiler/program/values.h"

namespace bwchain::check {

Command::Command(Scope& scope, const ast::Statement& command, const VerbEntry& entry)
    : scope_(scope),
      script_(scope.script),
      command_(command),
      entry_(entry),
      owner_(fmt::format("`{}`", entry.name)),
      known_{owner_, entry.options},
      options_(scope, command.options, known_, "option"),
      process_{.verb = entry.verb, .options = options_.arguments()} {}

void Command::shape(Shape shape) {
  shape.options = true;
  expect_shape(script_, command_, shape, entry_.form);
}

void Command::refuse_target(std::string_view wanted, std::string_view found) {
  script_.refuse(target().span, mistakes::wrong_object, owner_, wanted, target().span.text(), found);
}

const Object& Command::object(Shape wanted_shape, std::string_view wanted, bool (*suits)(const Object&)) {
  shape(wanted_shape);
  const Object& object = object_named(script_, target());
  if (!suits(object)) {
    if (std::ranges::contains(script_.broken_routes, &object, [](const auto& route) { return route.second; }))
      throw Refusal();
    refuse_target(wanted, describe(object));
  }
  process_.object = &object;
  return object;
}

const Table& Command::table(Shape wanted_shape, std::string_view wanted, bool (*suits)(const Table&)) {
  shape(wanted_shape);
  const Table& table = table_named(script_, target());
  if (!suits(table)) refuse_target(wanted, table.facet == Table::Facet::content ? describe(*table.object) : "not one");
  process_.table = &table;
  process_.object = table.dtp ? table.dtp->target : table.object;
  return table;
}

Node Command::condition(RowKernel& kernel) {
  return command_.where ? check_condition(kernel.scope, *command_.where) : boolean(true);
}

std::vector<const Field*> Command::columns(const Schema& schema, std::string_view owner) {
  std::vector<const Field*> fields;
  for (const ast::Name& column : command_.table->columns)
    fields.push_back(&field_named(script_, schema, owner, column.text, column.span));
  return fields;
}

void Command::read_literal(const Schema& schema, const std::vector<std::uint32_t>& places) {
  Arena& arena = script_.program.constants;
  bool all_pass = true;
  for (const std::vector<ast::TableLiteral::Cell>& row : command_.table->rows) {
    std::vector<Datum> values(schema.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      const Field& field = schema[places[i]];
      const Outcome<Datum> value = convert(Datum::of_text(row[i].text), string_type, field.type, arena);
      if (!value) script_.report(row[i].span, mistakes::bad_literal, fmt::format("{}: {}", field.name, value.error()));
      all_pass &= value.has_value();
      values[places[i]] = value.value_or(Datum{});
    }
    char* const record = encode_record(schema, values, arena);
    if (const Object* object = process_.object; object && object->mode_field) {
      const Outcome<RecordMode> mode = spelt_mode(*object, schema, record);
      if (!mode) script_.report(row.front().span, mistakes::bad_literal, mode.error());
      all_pass &= mode.has_value();
      set_record_mode(record, mode.value_or(RecordMode::after));
    }
    process_.records.push_back(record);
    process_.record_spans.push_back(row.front().span);
  }
  if (!all_pass) throw Refusal();
}

void Command::read_rows_of(const Object& store) {
  std::vector<std::uint32_t> places;
  for (const Field* field : columns(store.schema, store.name)) places.push_back(store.schema.index_of(*field));
  read_literal(store.schema, places);
}

}  // namespace bwchain::check
