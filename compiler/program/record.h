#pragma once

#include <span>
#include <string_view>

#include "compiler/program/datum.h"
#include "compiler/program/schema.h"
#include "stdlib/primitives/arena.h"

/// A record is one run of bytes with no pointers and no padding, so equal values are equal bytes:
///
///     u32 size of the whole | u16 size of the key part | u8 record mode | key part | data part
///
/// Each part has its numbers, then the end of each text counted from the start of the part, then the texts.
namespace bwchain {

constexpr std::uint32_t key_size_offset = 4;
constexpr std::uint32_t mode_offset = 6;
constexpr std::uint32_t record_header_size = 7;
constexpr std::size_t max_key_size = 0xFFFF;
constexpr std::size_t max_record_size = std::size_t{1} << 30;

inline std::uint32_t record_size(const char* record) { return load<std::uint32_t>(record); }
inline RecordMode record_mode(const char* record) { return load<RecordMode>(record + mode_offset); }
inline void set_record_mode(char* record, RecordMode mode) { store(record + mode_offset, mode); }

inline void write_record_header(char* record, std::size_t size, std::size_t key_size) {
  store(record, static_cast<std::uint32_t>(size));
  store(record + key_size_offset, static_cast<std::uint16_t>(key_size));
  set_record_mode(record, RecordMode::after);
}

inline std::string_view record_bytes(const char* record) { return {record, record_size(record)}; }

inline std::string_view record_key(const char* record) {
  return {record + record_header_size, load<std::uint16_t>(record + key_size_offset)};
}

inline std::string_view record_data(const char* record) {
  return {record + record_header_size + record_key(record).size(), record + record_size(record)};
}

/// A record, and what its table knows about it.
struct Row {
  /// What a row of a package was made from; `number` names a source record of it.
  enum class Origin : std::uint8_t { record, group, package };

  const char* record = nullptr;
  std::int64_t request = 0;
  std::uint32_t number = 0;  ///< Its place in its request, from 1; in a package, the index of its source record.
  RecordMode mode = RecordMode::after;
  Origin origin = Origin::record;
  bool dropped = false;  ///< To be swept from its table.
};

inline Int128 load_number(const char* from, std::uint32_t width) {
  switch (width) {
    case 1: return load<std::uint8_t>(from);
    case 4: return load<std::int32_t>(from);
    case 8: return load<std::int64_t>(from);
    default: return load<Int128>(from);
  }
}

inline void store_number(char* to, std::uint32_t width, Int128 number) {
  switch (width) {
    case 1: return store(to, static_cast<std::uint8_t>(number));
    case 4: return store(to, static_cast<std::int32_t>(number));
    case 8: return store(to, static_cast<std::int64_t>(number));
    default: return store(to, number);
  }
}

/// Of the part that holds a stored field, from the start of the record.
inline std::uint32_t part_offset(const Field& field, const char* record) {
  return record_header_size + (field.is_key() ? 0 : load<std::uint16_t>(record + key_size_offset));
}

inline Datum read_field(const Field& field, const char* record) {
  const char* const part = record + part_offset(field, record);
  const char* const at = part + field.offset;
  if (field.type.is_text()) {
    const auto end_at = [&](const char* end) -> std::uint32_t {
      return field.width == 2 ? load<std::uint16_t>(end) : load<std::uint32_t>(end);
    };
    return Datum::of_text({part + (field.text_start ? field.text_start : end_at(at - field.width)), part + end_at(at)});
  }
  if (field.type.kind == Kind::real) return Datum::of_real(load<double>(at));
  if (field.type.kind == Kind::decimal) return Datum::of_decimal({load<Int128>(at), load<std::int32_t>(at + 16)});
  return Datum::of_number(load_number(at, field.width));
}

inline Datum read_field(const Field& field, const Row& row) {
  switch (field.place) {
    case Place::row_mode: return Datum::of_number(static_cast<int>(row.mode));
    case Place::row_request: return Datum::of_number(row.request);
    case Place::row_number: return Datum::of_number(row.number);
    default: return read_field(field, row.record);
  }
}

/// Overwrites a stored field that is not text.
void write_number(const Field& field, char* record, Datum value);

/// `values` has one datum for each field of the schema. A key or record past its limit fails the process.
std::size_t encoded_size(const Schema& schema, std::span<const Datum> values);
void encode_record(const Schema& schema, std::span<const Datum> values, char* record);
char* encode_record(const Schema& schema, std::span<const Datum> values, Arena& arena);
void decode_record(const Schema& schema, const Row& row, std::span<Datum> values);

/// Throws the error for a record whose key or whole is past its limit.
[[noreturn]] void refuse_oversized_record();

/// A record of initial values but for its key.
char* record_with_key(const Schema& schema, std::string_view key, Arena& arena);

char* copy_record(const char* record, Arena& arena);

/// Turns the sign of the key figures that travel negated in before and reverse images.
void negate_key_figures(const Schema& schema, char* record);

/// "doc 4711, item 000010": the values of some fields, for a message.
std::string describe_fields(const Schema& schema, std::span<const std::uint32_t> fields, const char* record);

}  // namespace bwchain
