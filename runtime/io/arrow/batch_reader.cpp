#include "runtime/io/arrow/batch_reader.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace bwchain {
namespace {

std::span<ArrowSchema* const> children_of(const ArrowSchema& schema) {
  return {schema.children, static_cast<std::size_t>(schema.n_children)};
}

std::vector<ArrowType> types_of(const ArrowSchema& schema) {
  const auto type_of = [](const ArrowSchema* column) { return ArrowType::of(*column); };
  return children_of(schema) | std::views::transform(type_of) | std::ranges::to<std::vector>();
}

ColumnMap match_columns(const ArrowSchema& source, std::span<const ArrowType> types, const std::string& name,
                        const Schema& schema) {
  std::vector<std::string> header;
  for (const ArrowSchema* column : children_of(source)) {
    header.emplace_back(column->name && is_utf8(column->name) ? column->name : "");
  }
  const Outcome<ColumnMap> columns = HeaderMatcher(schema).match(header);
  if (!columns) throw ProcessError("{}: {}", name, columns.error());
  for (const Field& field : schema.fields()) {
    const std::uint32_t column = (*columns)[schema.index_of(field)];
    if (column == no_column || types[column].family != ArrowType::Family::unreadable) continue;
    throw ProcessError("{}: the column {} holds {}, which no field can read; leave the field {} out", name,
                       shown_cell(header[column]), types[column].contents, field.name);
  }
  return *columns;
}

}  // namespace

BatchReader::BatchReader(const ArrowSchema& schema, const std::string& name, const FileOptions& options,
                         const Reading& reading, Replay replay)
    : reading_(reading),
      replay_(std::move(replay)),
      types_(types_of(schema)),
      columns_(match_columns(schema, types_, name, reading.schema)),
      conventions_(stated(options), DecimalMark::point, std::bind_front(&BatchReader::seek_proof, this), "row"),
      faults_(name, "row"),
      converters_(reading.workers.count()) {}

std::vector<std::uint32_t> BatchReader::wanted_columns() const {
  std::set<std::uint32_t> columns(columns_.begin(), columns_.end());
  columns.erase(no_column);
  return {columns.begin(), columns.end()};
}

void BatchReader::read(const ArrowRows& rows, std::size_t task, unsigned worker) {
  std::unique_ptr<BatchConverter>& converter = converters_[worker];
  if (!converter)
    converter = std::make_unique<BatchConverter>(reading_.schema, columns_, types_, conventions_, faults_);
  converter->convert(rows, task, reading_.sink);
}

std::vector<std::uint32_t> BatchReader::text_columns_for(FileConventions::Wants wants) const {
  std::set<std::uint32_t> columns;
  for (const auto& [field, column] : std::views::zip(reading_.schema.fields(), columns_)) {
    if (column != no_column && wants(field.type) && types_[column].is_text()) columns.insert(column);
  }
  return {columns.begin(), columns.end()};
}

CellConventions BatchReader::stated(const FileOptions& options) const {
  CellConventions conventions = stated_conventions(options);
  const bool has_numbers_in_text = !text_columns_for([](Type type) { return type.is_number(); }).empty();
  if (!has_numbers_in_text || (!replay_ && conventions.decimal == DecimalMark::unknown)) {
    conventions.decimal = DecimalMark::point;
  }
  return conventions;
}

std::uint64_t BatchReader::seek_proof(FileConventions::Wants wants, const FileConventions::Proves& proves) const {
  const std::vector<std::uint32_t> columns = text_columns_for(wants);
  std::uint64_t found = 0;
  if (!replay_ || columns.empty()) return found;
  replay_(columns, [&](const ArrowRows& rows) {
    reading_.workers.stop_if_interrupted();
    for (std::size_t row = 0; row < rows.count && found == 0; ++row) {
      const auto holds_proof = [&](std::uint32_t column) {
        const auto cell = ArrowColumn(types_[column], *rows.columns[column], rows.offset).bytes(row);
        return cell && proves(without_blanks(*cell));
      };
      if (std::ranges::any_of(columns, holds_proof)) found = rows.first_number + row;
    }
    return found != 0;
  });
  return found;
}

}  // namespace bwchain
