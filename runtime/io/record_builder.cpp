#include "runtime/io/record_builder.h"

#include <fmt/ranges.h>

#include "compiler/program/cell.h"
#include "stdlib/primitives/text.h"

namespace bwchain {
namespace {

std::uint64_t limit_of(Type type) {
  constexpr int digits_in_a_word = 18;
  if (type.kind == Kind::string) return std::numeric_limits<std::uint64_t>::max();
  if (type.kind == Kind::chars) return type.length;
  const int digits = type.kind == Kind::integer ? digits_in_a_word : std::min<int>(type.length, digits_in_a_word);
  return digits < type.scale ? 0 : small_power_of_ten(digits - type.scale);
}

}  // namespace

RecordBuilder::RecordBuilder(const Schema& schema, const ColumnMap& columns, FileConventions& conventions)
    : schema_(schema),
      columns_(columns),
      conventions_(conventions),
      known_(conventions.stated()),
      key_part_(plan(schema, schema.key_part(), columns)),
      data_part_(plan(schema, schema.data_part(), columns)) {
  const auto holds_mode = [](const Field& field) { return field.is_stored() && field.type.kind == Kind::record_mode; };
  const auto found = std::ranges::find_if(schema.fields(), holds_mode);
  if (found != schema.fields().end()) mode_field_ = &*found;
}

RecordBuilder::Part RecordBuilder::plan(const Schema& schema, const Schema::Part& part, const ColumnMap& columns) {
  const auto step_for = [&](std::uint32_t index) {
    const Field& field = schema[index];
    return Step{&field,      columns[index], field.offset,
                field.width, field.type,     field.letters.empty() ? limit_of(field.type) : 0};
  };
  Part steps{part.fixed_size};
  fixed_size_ += part.fixed_size;
  for (const std::uint32_t index : part.numbers) steps.numbers.push_back(step_for(index));
  for (const std::uint32_t index : part.texts) {
    steps.texts.push_back(step_for(index));
    fixed_size_ += schema[index].type.alpha;
    if (columns[index] == no_column) continue;
    most_uses_of_a_column_ = std::max<std::size_t>(most_uses_of_a_column_, std::ranges::count(columns, columns[index]));
  }
  return steps;
}

Outcome<Datum> RecordBuilder::read_value(const Field& field, std::string_view cell) {
  const std::string_view bare = without_blanks(cell);
  if (!field.letters.empty()) {
    if (bare.size() <= 1 && field.letters.contains(bare)) return Datum::of_text(scratch_.copy(bare));
    return fault("{} is none of {}", shown_cell(bare), fmt::join(field.letters, ", "));
  }
  conventions_.settle(known_, bare, field.type);
  return read_cell(cell, field.type, known_, scratch_);
}

void RecordBuilder::write_any_number(const Step& step, std::string_view cell, char* record) {
  cell = without_blanks(cell);
  if (double real = 0; step.type.kind == Kind::real && !cell.empty() && read_plain_real(cell, known_.decimal, real)) {
    return write_number(*step.field, record, Datum::of_real(real));
  }
  const Outcome<Datum> value = read_value(*step.field, cell);
  if (value) return write_number(*step.field, record, *value);
  const std::string advice = conventions_.advice(cell, step.type);
  const bool mark_is_assumed = step.type.is_number() && known_.decimal != DecimalMark::unknown &&
                               proven_decimal_mark(cell) == DecimalMark::unknown;
  faults_.emplace_back(step.field->name, value.error() + advice, !advice.empty() && !mark_is_assumed);
}

char* RecordBuilder::write_any_text(const Step& step, std::string_view cell, char* to) {
  scratch_.clear();
  const std::string_view text = step.type.alpha != 0 ? alpha_in(scratch_, cell, step.type.alpha) : cell;
  if (step.field->letters.empty() && !text.ends_with(' ') &&
      (text.size() <= step.limit || character_count(text) <= step.limit)) {
    return std::ranges::copy(text, to).out;
  }
  const Outcome<Datum> value = read_value(*step.field, cell);
  if (value) return std::ranges::copy(value->text(), to).out;
  faults_.emplace_back(step.field->name, value.error());
  return to;
}

bool RecordBuilder::reject(const std::function<std::string_view(std::uint32_t)>& cell_at, std::string_view row_cause,
                           std::uint64_t line, FileFaults& file) {
  if (!row_cause.empty()) faults_.assign(1, {"", std::string(row_cause)});
  const Field* const kept = schema_.fault_field();
  if (!kept || std::ranges::any_of(faults_, &CellFault::fails_file)) {
    for (const CellFault& fault : faults_) {
      if (!kept || fault.fails_file) file.add(line, fault.field, fault.cause);
    }
    return false;
  }
  std::vector<std::string> lines;
  lines.reserve(faults_.size());
  for (const CellFault& fault : faults_) {
    lines.push_back(fault.field.empty() ? fmt::format("{}: {}", file.place(line), fault.cause)
                                        : fmt::format("{}: {} ({})", fault.field, fault.cause, file.place(line)));
  }
  scratch_.clear();
  std::vector<Datum> values(schema_.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Field& field = schema_[index];
    if (columns_[index] == no_column || std::ranges::contains(faults_, field.name, &CellFault::field)) continue;
    const Outcome<Datum> value = read_value(field, cell_at(columns_[index]));
    if (value) {
      values[index] = *value;
    } else {
      lines.push_back(fmt::format("{}: {} ({})", field.name, value.error(), file.place(line)));
    }
  }
  const std::string text = fmt::format("{}", fmt::join(lines, "\n"));
  values[schema_.index_of(*kept)] = Datum::of_text(text);
  const std::size_t size = encoded_size(schema_, values);
  if (size_ + size > capacity_) grow(size_ + size);
  char* const record = bytes_.get() + std::exchange(size_, size_ + size);
  encode_record(schema_, values, record);
  if (mode_field_) set_record_mode(record, static_cast<RecordMode>(read_field(*mode_field_, record).number));
  return true;
}

void RecordBuilder::grow(std::size_t capacity) {
  constexpr std::size_t least_capacity = 64 << 10;
  capacity_ = std::max({capacity, 2 * capacity_, least_capacity});
  Buffer larger = allocate_buffer(capacity_);
  std::ranges::copy(records(), larger.get());
  bytes_ = std::move(larger);
}

void RecordBuilder::finish_faults() {
  std::ranges::sort(faults_, {}, [&](const CellFault& fault) { return schema_.find(fault.field); });
  if (!faults_.empty()) return;
  faults_.emplace_back("",
                       fmt::format("the record is too large: its key may take {} bytes and the whole {} MiB",
                                   max_key_size, max_record_size >> 20),
                       true);
}

}  // namespace bwchain
