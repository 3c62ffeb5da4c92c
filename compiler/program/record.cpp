#include "compiler/program/record.h"

#include <algorithm>

#include "compiler/program/values.h"

namespace bwchain {
namespace {

void store_value(const Field& field, char* part, Datum value) {
  char* const at = part + field.offset;
  if (field.type.kind == Kind::real) return store(at, value.real);
  store_number(at, field.width, value.number);
  if (field.type.kind == Kind::decimal) store(at + 16, value.scale);
}

std::size_t part_size(const Schema::Part& part, std::span<const Datum> values) {
  std::size_t size = part.fixed_size;
  for (const std::uint32_t index : part.texts) size += values[index].bytes.size;
  return size;
}

std::uint32_t encode_part(const Schema& schema, const Schema::Part& part, std::span<const Datum> values, char* out) {
  for (const std::uint32_t index : part.numbers) store_value(schema[index], out, values[index]);
  std::uint32_t end = part.fixed_size;
  for (const std::uint32_t index : part.texts) {
    const Field& field = schema[index];
    std::ranges::copy(values[index].text(), out + end);
    end += static_cast<std::uint32_t>(values[index].bytes.size);
    if (field.width == 2) {
      store(out + field.offset, static_cast<std::uint16_t>(end));
    } else {
      store(out + field.offset, end);
    }
  }
  return end;
}

}  // namespace

void write_number(const Field& field, char* record, Datum value) {
  store_value(field, record + part_offset(field, record), value);
}

void refuse_oversized_record() {
  throw ProcessError("a record is too large: its key may take {} bytes and the whole {} MiB", max_key_size,
                     max_record_size >> 20);
}

std::size_t encoded_size(const Schema& schema, std::span<const Datum> values) {
  const std::size_t key_size = part_size(schema.key_part(), values);
  const std::size_t size = record_header_size + key_size + part_size(schema.data_part(), values);
  if (key_size > max_key_size || size > max_record_size) refuse_oversized_record();
  return size;
}

void encode_record(const Schema& schema, std::span<const Datum> values, char* record) {
  const std::uint32_t key_size = encode_part(schema, schema.key_part(), values, record + record_header_size);
  const std::uint32_t data_start = record_header_size + key_size;
  write_record_header(record, data_start + encode_part(schema, schema.data_part(), values, record + data_start),
                      key_size);
}

char* encode_record(const Schema& schema, std::span<const Datum> values, Arena& arena) {
  char* const record = arena.allocate(encoded_size(schema, values));
  encode_record(schema, values, record);
  return record;
}

void decode_record(const Schema& schema, const Row& row, std::span<Datum> values) {
  for (std::size_t index = 0; index < schema.size(); ++index) values[index] = read_field(schema[index], row);
}

char* record_with_key(const Schema& schema, std::string_view key, Arena& arena) {
  const std::vector<Datum> initial(schema.size());
  const std::size_t data_start = record_header_size + key.size();
  const std::size_t size = data_start + schema.data_part().fixed_size;
  char* const record = arena.allocate(size);
  write_record_header(record, size, key.size());
  std::ranges::copy(key, record + record_header_size);
  encode_part(schema, schema.data_part(), initial, record + data_start);
  return record;
}

char* copy_record(const char* record, Arena& arena) {
  return static_cast<char*>(std::memcpy(arena.allocate(record_size(record)), record, record_size(record)));
}

void negate_key_figures(const Schema& schema, char* record) {
  char* const part = record + record_header_size + record_key(record).size();
  for (const std::uint32_t index : schema.data_part().numbers) {
    const Field& field = schema[index];
    if (!field.is_negated_in_reversals()) continue;
    char* const at = part + field.offset;
    if (field.type.kind == Kind::real) {
      store(at, 0.0 - load<double>(at));
      continue;
    }
    const Int128 negated = -load_number(at, field.width);
    if (field.type.kind == Kind::integer && !holds(int_type, negated))
      throw ProcessError("{}: the lowest int cannot be negated for a reversal", field.name);
    store_number(at, field.width, negated);
  }
}

std::string describe_fields(const Schema& schema, std::span<const std::uint32_t> fields, const char* record) {
  std::string text;
  for (const std::uint32_t index : fields) {
    const Field& field = schema[index];
    const std::string value = printed(read_field(field, record), field.type);
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", field.name, value.empty() ? "\"\"" : value);
  }
  return text;
}

}  // namespace bwchain
