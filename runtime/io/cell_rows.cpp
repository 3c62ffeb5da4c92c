#include "runtime/io/cell_rows.h"

#include "compiler/program/cell.h"
#include "compiler/program/values.h"

namespace bwchain {
namespace {

constexpr std::size_t run_size = 240 << 10;

}  // namespace

void CellRow::clear() {
  std::ranges::fill(cells_, Cell{});
  bytes_.clear();
  fault.clear();
}

RowConversion::RowConversion(Source source, const FileOptions& options, const Reading& reading)
    : source_(std::move(source)),
      reading_(reading),
      of_text_(stated_conventions(options), DecimalMark::unknown, std::bind_front(&RowConversion::seek_proof, this),
               source_.unit),
      of_builder_({DecimalMark::point, stated_conventions(options).date_order}, DecimalMark::point,
                  std::bind_front(&RowConversion::seek_proof, this), source_.unit),
      faults_(source_.name, source_.unit) {
  for (const Field& field : reading.schema.fields()) {
    columns_.push_back(field.is_stored() && !field.hidden ? reading.schema.index_of(field) : no_column);
  }
}

void RowConversion::convert(std::size_t task, const ScanRows& scan) {
  RecordBuilder builder(reading_.schema, columns_, of_builder_);
  CellConventions known = of_text_.stated();
  std::size_t rows = 0;
  scan([&](CellRow& row, std::uint64_t place) {
    if (!append(row, place, builder, known)) return faults_.is_open_at(place);
    ++rows;
    if (builder.records().size() >= run_size) {
      reading_.sink.add(task, builder.records());
      builder.truncate(0);
    }
    return true;
  });
  if (!builder.records().empty()) reading_.sink.add(task, builder.records());
  rows_ += rows;
}

std::size_t RowConversion::finish() const {
  faults_.throw_if_any();
  return rows_;
}

bool RowConversion::append(CellRow& row, std::uint64_t place, RecordBuilder& builder, CellConventions& known) {
  const Schema& schema = reading_.schema;
  bool is_sound = row.fault.empty();
  for (std::uint32_t field = 0; field < schema.size(); ++field) {
    if (row.kind(field) == CellKind::text && schema[field].type.is_number()) respell_number(row, field, known);
    is_sound &= row.kind(field) != CellKind::fault;
  }
  if (row.bytes_.contains('\0')) [[unlikely]] {
    for (std::uint32_t field = 0; field < schema.size(); ++field) {
      if (!row.text(field).contains('\0')) continue;
      row.set(field, CellKind::fault, fmt::format("{} holds a zero character", shown_cell(row.text(field))));
      is_sound = false;
    }
  }
  const std::size_t size = row.bytes_.size();
  row.bytes_.append(buffer_slack, ' ');
  const auto cell_at = [&](std::uint32_t field) {
    return field == no_column || row.kind(field) == CellKind::fault ? std::string_view(row.bytes_).substr(0, 0)
                                                                    : row.text(field);
  };
  const std::size_t kept = builder.records().size();
  if (builder.append(size, cell_at) && is_sound) return true;
  builder.truncate(kept);
  for (std::uint32_t field = 0; field < schema.size(); ++field) {
    if (row.kind(field) == CellKind::fault) builder.add_fault(schema[field], std::string(row.text(field)));
  }
  return builder.reject(cell_at, row.fault, place, faults_);
}

void RowConversion::respell_number(CellRow& row, std::uint32_t field, CellConventions& known) {
  const Type type = reading_.schema[field].type;
  const std::string_view cell = without_blanks(row.text(field));
  of_text_.settle(known, cell, type);
  const bool is_presumed = known.decimal == DecimalMark::unknown && source_.presumes_point && !cell.contains(',');
  const bool is_plain = is_presumed || (known.decimal == DecimalMark::point && !cell.contains(','));
  if (is_plain || cell.find_first_of(".,") == std::string_view::npos) return;
  Arena unused;
  const Outcome<Datum> value = read_cell(cell, type, known, unused);
  if (value) return row.set(field, CellKind::typed, printed(*value, type));
  row.set(field, CellKind::fault, value.error() + of_text_.advice(cell, type));
}

std::uint64_t RowConversion::seek_proof(FileConventions::Wants wants, const FileConventions::Proves& proves) const {
  std::uint64_t found = 0;
  source_.scan([&](const CellRow& row, std::uint64_t place) {
    for (std::uint32_t field = 0; field < columns_.size() && found == 0; ++field) {
      const bool is_wanted = row.kind(field) == CellKind::text && wants(reading_.schema[field].type);
      if (is_wanted && proves(without_blanks(row.text(field)))) found = place;
    }
    return found == 0;
  });
  return found;
}

}  // namespace bwchain
