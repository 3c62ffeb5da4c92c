#include "runtime/store/totals.h"

#include <cmath>

#include "compiler/program/values.h"

namespace bwchain {
namespace {

bool fits(const Field& field, Datum total) {
  if (field.aggregation != Aggregation::sum) return true;
  return field.type == float_type ? std::isfinite(total.real) : holds(field.type, total.number);
}

}  // namespace

void combine(const Field& field, Datum& total, Datum value) {
  if (field.aggregation != Aggregation::sum) {
    const int order = compare(value, total, field.type);
    if (field.aggregation == Aggregation::min ? order < 0 : order > 0) total = value;
  } else if (field.type == float_type) {
    total = Datum::of_real(total.real + value.real);
  } else if (__builtin_add_overflow(total.number, value.number, &total.number)) {
    throw ProcessError("a total of {} has more than {} digits", field.name, max_digits);
  }
}

void check_total(const Object& store, const Field& field, Datum total, const char* record) {
  if (fits(field, total)) return;
  throw ProcessError("in {}, the total of {} for {} is {}, which does not fit {}; widen the field", store.name,
                     field.name, describe_fields(store.schema, store.schema.keys(), record), printed(total, field.type),
                     field.type);
}

bool combine_in_place(const Schema& cube, char* total, const char* record) {
  constexpr std::size_t most_fields = 64;
  const std::vector<std::uint32_t>& figures = cube.data_part().numbers;
  if (!cube.data_part().texts.empty()) return false;
  // Kept on the stack for a usual cube, since this runs for every record.
  std::array<Int128, most_fields> few;
  std::vector<Int128> many(figures.size() > most_fields ? figures.size() : 0);
  Int128* const results = many.empty() ? few.data() : many.data();
  for (std::size_t i = 0; i < figures.size(); ++i) {
    const Field& field = cube[figures[i]];
    Datum value = read_field(field, total);
    combine(field, value, read_field(field, record));
    if (!fits(field, value)) return false;
    results[i] = value.number;
  }
  char* const part = total + record_header_size + record_key(total).size();
  for (std::size_t i = 0; i < figures.size(); ++i)
    store_number(part + cube[figures[i]].offset, cube[figures[i]].width, results[i]);
  return true;
}

}  // namespace bwchain
