#include "runtime/store/error_stack.h"

namespace bwchain {
namespace {

// The stack's own fields, counted back from the end.
constexpr std::size_t request_place = 3;
constexpr std::size_t record_place = 2;
constexpr std::size_t message_place = 1;

}  // namespace

char* stack_record(const Dtp& dtp, const Row& source_row, bool is_negated, std::string_view message, Arena& arena) {
  const Schema& schema = stack_schema(dtp);
  std::vector<Datum> values(schema.size());
  decode_record(dtp.source->schema, source_row, values);
  values[schema.size() - request_place] = Datum::of_number(source_row.request);
  values[schema.size() - record_place] = Datum::of_number(source_row.number);
  values[schema.size() - message_place] = Datum::of_text(message);
  char* const record = encode_record(schema, values, arena);
  if (is_reversal(source_row.mode) && !is_negated) negate_key_figures(schema, record);
  set_record_mode(record, source_row.mode);
  return record;
}

Row unstacked(const Dtp& dtp, const Row& stack_row, Arena& arena) {
  const Schema& schema = stack_schema(dtp);
  std::vector<Datum> values(schema.size());
  decode_record(schema, stack_row, values);
  return {.record = encode_record(dtp.source->schema, values, arena),
          .request = values[schema.size() - request_place].integer(),
          .number = static_cast<std::uint32_t>(values[schema.size() - record_place].number),
          .mode = stack_row.mode};
}

}  // namespace bwchain
