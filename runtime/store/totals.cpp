#include "runtime/store/totals.h"

#include <cmath>
#include <limits>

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

InPlaceTotals::InPlaceTotals(const Schema& cube) {
  for (const Field& field : cube.fields()) {
    if (field.is_key()) continue;
    const bool is_narrow_sum =
        field.aggregation == Aggregation::sum && field.type != float_type && field.width <= sizeof(std::int64_t);
    const Int128 largest = field.type == int_type ? std::numeric_limits<std::int64_t>::max()
                                                  : powers_of_ten[std::min<int>(field.type.length, max_digits)] - 1;
    if (is_narrow_sum) {
      sums_.push_back({field.offset, field.width, static_cast<std::int64_t>(largest)});
    } else {
      others_.push_back(&field);
    }
  }
}

bool InPlaceTotals::combine(char* total, const char* record) const {
  const auto combined = [&](const Field& field) {
    Datum value = read_field(field, total);
    bwchain::combine(field, value, read_field(field, record));
    return value;
  };
  if (!std::ranges::all_of(
          others_, [&](const Field* field) { return !field->type.is_text() && fits(*field, combined(*field)); }))
    return false;

  const std::size_t data = record_header_size + record_key(record).size();
  const auto sum_of = [&](const Sum& sum) {
    return load_number(total + data + sum.offset, sum.width) + load_number(record + data + sum.offset, sum.width);
  };
  for (const Sum& sum : sums_) {
    const Int128 value = sum_of(sum);
    if (value > sum.largest || value < -sum.largest) return false;
  }
  for (const Sum& sum : sums_) store_number(total + data + sum.offset, sum.width, sum_of(sum));
  for (const Field* field : others_) write_number(*field, total, combined(*field));
  return true;
}

}  // namespace bwchain
