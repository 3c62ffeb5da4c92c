#pragma once

#include "compiler/codegen/emitter.h"

/// Reads and writes records in the layout of record.h.
namespace bwchain::codegen {

/// A `Row` in registers.
struct RowValue {
  Word record;
  Word request;
  Word number;
  Word mode;
  Word origin;
  Word exists;
};

RowValue load_row(Emitter& code, Word row);
/// The row that a lookup has found, or one of initial values if `row` is null.
RowValue found_row(Emitter& code, Word row, const Schema& schema);
RowValue missing_row(Emitter& code, const Schema* schema);

Value read_field(Emitter& code, const Schema& schema, const Field& field, const RowValue& row);
void write_number(const Schema& schema, const Field& field, Word record, const Value& value);

/// `values` has one for each field of the schema.
void append_row(Emitter& code, Word table, const Schema& schema, std::span<const Value> values, Word source_record,
                Word origin);

/// The key part of a record, as text. It is good until this code runs again.
Value encode_key(Emitter& code, const Schema& schema, std::span<const Value> keys);

}  // namespace bwchain::codegen
