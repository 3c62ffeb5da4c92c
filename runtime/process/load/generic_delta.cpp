#include "runtime/process/load/generic_delta.h"

#include "compiler/program/cell.h"
#include "compiler/program/values.h"
#include "runtime/store/record_log.h"
#include "runtime/table/key_index.h"

namespace bwchain {
namespace {

std::string pointer_prefix(const Field& field) { return field.name + " >= "; }

/// The records that the last load has met within its safety interval, each as often as it has.
class Window {
 public:
  Window(const Schema& schema, const Request* last) : schema_(schema) {
    if (!last || !last->window) return;
    for (const Field& field : schema.fields())
      is_compared_.push_back(std::ranges::contains(last->written_fields, field.name));
    RecordLog records;
    records.add(0, last->window);
    records.for_each([&](const Row& row) {
      const auto [number, is_new] = records_.insert(compared(row.record));
      if (is_new) counts_.push_back(0);
      ++counts_[number];
    });
  }

  /// False if the record is not there.
  bool take_out(const char* record) {
    if (counts_.empty()) return false;
    const std::string_view bytes = compared(record);
    const std::optional<std::uint32_t> number = records_.find(bytes, key_hash(bytes));
    return number && counts_[*number]-- > 0;
  }

 private:
  /// A field that is newer than the window has no values in it.
  std::string_view compared(const char* record) {
    arena_.clear();
    const auto is_left_out = [&](const Field& field) { return !is_compared_[schema_.index_of(field)]; };
    if (std::ranges::contains(is_compared_, false)) record = record_without(schema_, record, is_left_out, arena_);
    return record_bytes(record).substr(record_header_size);
  }

  const Schema& schema_;
  std::vector<bool> is_compared_;
  KeySet records_;
  std::vector<std::int64_t> counts_;
  Arena arena_;
};

}  // namespace

GenericDelta::GenericDelta(Extraction& load, const Object& owner)
    : load_(load), owner_(owner), field_(*load.source.schema.find(owner.delta_field->name)), last_(load.last_delta()) {
  if (!last_) return;
  const std::string prefix = pointer_prefix(field_);
  Arena unused;
  const Outcome<Datum> bound = last_->pointer.starts_with(prefix)
                                   ? read_cell(last_->pointer.substr(prefix.size()), field_.type, unused)
                                   : fault("");
  if (!bound) {
    throw ProcessError("request {} did not go by the delta field {}; change it back, or roll back all requests",
                       last_->number, field_.name);
  }
  bound_ = *bound;
}

/// In the unit that the field's values are stored in.
Int128 GenericDelta::safety() const {
  constexpr std::int64_t usual_count = 1000;
  constexpr std::int64_t microseconds_per_day = 86'400 * microseconds_per_second;
  const auto given = owner_.endpoint.arguments.find("safety");
  const std::optional<Datum> value = given == owner_.endpoint.arguments.end()
                                         ? std::nullopt
                                         : std::optional(load_.step.evaluator.value(*given->second));
  if (field_.type == timestamp_type) return microseconds_in("safety", value ? value->text() : "30m");
  if (field_.type == date_type)
    return (microseconds_in("safety", value ? value->text() : "1d") + microseconds_per_day - 1) / microseconds_per_day;
  if (value && value->number < 0) throw ProcessError("`safety` cannot be negative");
  Int128 count = 0;
  const bool overflows =
      __builtin_mul_overflow(value ? value->number : usual_count, powers_of_ten[field_.type.scale], &count);
  return overflows ? powers_of_ten[max_digits] : count;
}

Datum GenericDelta::next_bound(const Segment& records) const {
  Int128 highest = 0;
  for (std::size_t block = 0; block < records.block_count(); ++block) {
    for_each_record(records.block(block),
                    [&](const char* record) { highest = std::max(highest, read_field(field_, record).number); });
  }
  // One row with a date in the future must not hide all that comes before then.
  const Clock& clock = load_.step.run.clock;
  if (field_.type == timestamp_type) highest = std::min<Int128>(highest, std::to_underlying(clock.now()));
  if (field_.type == date_type) highest = std::min<Int128>(highest, std::to_underlying(clock.today()));
  return Datum::of_number(std::max(highest - safety(), bound_.value_or(Datum{}).number));
}

/// A row with an initial value may have come at any time.
bool GenericDelta::lies_within(const char* record, const std::optional<Datum>& bound) const {
  const Int128 value = read_field(field_, record).number;
  return !bound || value >= bound->number || value == 0 || bound->number == 0;
}

void GenericDelta::take(const SegmentPtr& records) {
  const Schema& schema = load_.source.schema;
  const Datum next = next_bound(*records);
  Window known(schema, last_);
  RecordWriter window(*load_.step.transaction);
  std::size_t news = 0;
  SegmentPtr sifted = load_.sift(records, [&](const char* record) {
    if (!lies_within(record, bound_)) return false;
    if (lies_within(record, next)) window.add(record, record_mode(record));
    const bool is_new = !known.take_out(record);
    news += is_new ? 1 : 0;
    return is_new;
  });
  load_.request.window = window.finish();
  load_.request.written_fields = schema.names();
  load_.request.pointer = pointer_prefix(field_) + printed(next, field_.type);
  if (news > 0 || !last_) load_.add(std::move(sifted), {news});
}

}  // namespace bwchain
