#include "runtime/store/reshape.h"

#include <fmt/ranges.h>

#include "compiler/program/values.h"
#include "compiler/source/characters.h"

namespace bwchain {
namespace {

/// For each field of the DataSource, the one that it takes, or null.
std::vector<const Field*> origins(const Schema& from, std::string_view owner, const Object& datasource) {
  if (from.fault_field() && !datasource.schema.fault_field())
    throw ProcessError("{} may hold faulty records, so it needs `errors = keep` here too", owner);
  std::vector<const Field*> fields;
  for (const Field& field : datasource.schema.fields()) {
    const std::string name = field.column.empty() ? field.name : lower_case(field.column);
    const Field* origin = fields.emplace_back(field.hidden ? from.fault_field() : from.find(name));
    if (!origin && !field.optional && !field.hidden && &field != datasource.mode_field)
      throw ProcessError("{} has no field {}; it has {}", owner, name, fmt::join(from.names(), ", "));
    if (origin && !is_at_least_as_wide(origin->type, field.type))
      throw ProcessError("{} is {} in {}, and {} does not hold all its values", name, origin->type, owner, field.type);
  }
  return fields;
}

}  // namespace

void reshape(const Delivery& delivery, const Schema& from, std::string_view owner, const Object& datasource,
             const Workers& workers, RecordSink& sink) {
  const Schema& to = datasource.schema;
  const std::vector<const Field*> fields = origins(from, owner, datasource);
  workers.run(delivery.rows->piece_count(), [&](std::size_t piece, unsigned) {
    std::vector<Row> rows;
    Arena arena;
    delivery.rows->read(piece, rows, arena);
    std::vector<Datum> values(to.size());
    std::string run;
    for (const Row& row : rows) {
      const char* record = row.record;
      if (is_reversal(row.mode) && delivery.is_negated) {
        char* const true_values = copy_record(record, arena);
        negate_key_figures(from, true_values);
        record = true_values;
      }
      for (std::size_t index = 0; index < fields.size(); ++index) {
        if (!fields[index]) continue;
        values[index] = read_field(*fields[index], record);
        if (fields[index]->type != to[index].type)
          values[index] = *convert(values[index], fields[index]->type, to[index].type, arena);
      }
      if (datasource.mode_field)
        values[to.index_of(*datasource.mode_field)] = Datum::of_number(std::to_underlying(row.mode));
      const std::size_t start = run.size();
      const std::size_t size = encoded_size(to, values);
      run.resize(start + size + buffer_slack);
      encode_record(to, values, &run[start]);
      set_record_mode(&run[start], row.mode);
      if (is_reversal(row.mode)) negate_key_figures(to, &run[start]);
      run.resize(start + size);
    }
    run.reserve(run.size() + buffer_slack);
    if (!run.empty()) sink.add(piece, run);
  });
}

}  // namespace bwchain
