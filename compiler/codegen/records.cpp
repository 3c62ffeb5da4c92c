#include "compiler/codegen/records.h"

#include <algorithm>

namespace bwchain::codegen {
namespace {

constexpr std::size_t scale_offset = sizeof(Int128);

Word part_of(const Schema& schema, const Field& field, Word record) {
  const Word keys = record + record_header_size;
  if (field.is_key()) return keys;
  return schema.key_part().texts.empty() ? keys + schema.key_part().fixed_size
                                         : keys + (record + key_size_offset).load(2);
}

void store_number(const Field& field, Word part, const Value& value) {
  const Word at = part + field.offset;
  if (field.type == float_type) return at.store(value.first);
  at.store(std::min<unsigned>(field.width, sizeof(Int128)), value.first);
  if (field.type == decimal_type) (at + scale_offset).store(4, value.second);
}

/// May write up to `buffer_slack` bytes more.
void copy_text(Emitter& code, Word to, const Value& text, Type type) {
  constexpr std::size_t vector_size = 16;
  const std::size_t usual = text.known_text       ? text.known_text->size()
                            : type == string_type ? buffer_slack
                                                  : type.length;
  const Word move = code.number(std::min((usual + vector_size - 1) / vector_size * vector_size, buffer_slack));
  to.copy_from(text.first, move);
  if (type == string_type || longest_character * type.length > static_cast<std::size_t>(*move.known())) {
    code.when(move.is_less(text.second), [&] { to.copy_from(text.first, text.second); }, true);
  }
}

using ValueOf = std::function<const Value&(std::uint32_t field)>;

Word size_of(Emitter& code, const Schema::Part& part, const ValueOf& value_of) {
  Word size = code.number(part.fixed_size);
  for (const std::uint32_t index : part.texts) size = size + value_of(index).second;
  return size;
}

void write_part(Emitter& code, const Schema& schema, const Schema::Part& part, const ValueOf& value_of, Word out) {
  for (const std::uint32_t index : part.numbers) store_number(schema[index], out, value_of(index));
  Word end = code.number(part.fixed_size);
  for (const std::uint32_t index : part.texts) {
    const Field& field = schema[index];
    const Value& text = value_of(index);
    if (text.second.known() != 0) copy_text(code, out + end, text, field.type);
    end = end + text.second;
    (out + field.offset).store(field.width, end);
  }
}

}  // namespace

RowValue load_row(Emitter& code, Word row) {
  return {.record = row.load_pointer(),
          .request = (row + offsetof(Row, request)).load(8),
          .number = (row + offsetof(Row, number)).load_unsigned(4),
          .mode = (row + offsetof(Row, mode)).load(1),
          .origin = (row + offsetof(Row, origin)).load(1),
          .exists = code.truth(true)};
}

RowValue found_row(Emitter& code, Word row, const Schema& schema) {
  const Word is_miss = row.is_null();
  RowValue found = load_row(code, code.select(is_miss, code.bytes(""), row));
  found.record = code.select(is_miss, missing_row(code, &schema).record, found.record);
  found.exists = ~is_miss;
  return found;
}

RowValue missing_row(Emitter& code, const Schema* schema) {
  std::string record;
  if (schema) {
    const std::vector<Datum> initial(schema->size());
    record.resize(encoded_size(*schema, initial));
    encode_record(*schema, initial, record.data());
  }
  const Word zero = code.number(0);
  return {code.bytes(record), zero, zero, zero, zero, code.truth(false)};
}

Value read_field(Emitter& code, const Schema& schema, const Field& field, const RowValue& row) {
  const Type type = field.type;
  if (!field.is_stored())
    return {type, field.place == Place::row_mode      ? row.mode
                  : field.place == Place::row_request ? row.request
                                                      : row.number};
  const Word part = part_of(schema, field, row.record);
  const Word at = part + field.offset;
  if (type.is_text()) {
    const Word start =
        field.text_start ? code.number(field.text_start) : (at + -Int128{field.width}).load_unsigned(field.width);
    return {type, part + start, at.load_unsigned(field.width) - start};
  }
  if (type == float_type) return {type, at.load_real()};
  if (type == decimal_type) return {type, at.load(sizeof(Int128)), (at + scale_offset).load(4)};
  return {type, at.load(field.width).resized(bits_of(type))};
}

void write_number(const Schema& schema, const Field& field, Word record, const Value& value) {
  store_number(field, part_of(schema, field, record), value);
}

void append_row(Emitter& code, Word table, const Schema& schema, std::span<const Value> values, Word source_record,
                Word origin) {
  const ValueOf value_of = [&](std::uint32_t field) -> const Value& { return values[field]; };
  Word mode = code.number(0);
  Word request;
  for (const Field& field : schema.fields()) {
    const Word value = values[schema.index_of(field)].first;
    if (field.place == Place::row_mode) mode = value;
    if (field.place == Place::row_request) request = value;
    if (field.place == Place::row_number) source_record = value;
  }
  const Word key_size = size_of(code, schema.key_part(), value_of);
  const Word size = key_size + size_of(code, schema.data_part(), value_of) + record_header_size;
  const Word record = code.service(offsetof(KernelServices, append), Code::Returns::pointer,
                                   {table, size, key_size, source_record, mode, origin});
  write_part(code, schema, schema.key_part(), value_of, record + record_header_size);
  write_part(code, schema, schema.data_part(), value_of, record + record_header_size + key_size);
  if (!request) return;
  const Word last = (table + offsetof(TableView, count)).load(8) + (table + offsetof(TableView, gap_size)).load(8) - 1;
  ((table + offsetof(TableView, rows)).load_pointer() + last * sizeof(Row) + offsetof(Row, request)).store(request);
}

Value encode_key(Emitter& code, const Schema& schema, std::span<const Value> keys) {
  const ValueOf value_of = [&](std::uint32_t field) -> const Value& {
    return keys[std::ranges::find(schema.keys(), field) - schema.keys().begin()];
  };
  const Schema::Part& part = schema.key_part();
  const Word size = size_of(code, part, value_of);

  // All but very long keys are put together on the stack.
  constexpr std::size_t most_on_stack = 256;
  std::size_t longest = part.fixed_size;
  for (const std::uint32_t index : part.texts) {
    longest += schema[index].type == string_type ? most_on_stack : longest_character * schema[index].type.length;
  }
  Value key = code.text(code.local(std::min(longest, most_on_stack) + buffer_slack), size);
  if (longest > most_on_stack) {
    const auto in_scratch = [&] {
      return code.text(code.service(offsetof(KernelServices, allocate), Code::Returns::pointer, {code.context, size}),
                       size);
    };
    key = code.choose(code.number(most_on_stack).is_less(size), string_type, in_scratch, [&] { return key; }, true);
  }
  write_part(code, schema, part, value_of, key.first);
  return key;
}

}  // namespace bwchain::codegen
