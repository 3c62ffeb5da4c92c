#include "runtime/process/endpoints.h"
#include "runtime/process/load/generic_delta.h"
#include "runtime/process/load/sources.h"

namespace bwchain {

void extract_table(Extraction& load) {
  const Object& source = load.source;
  const SqlTable table = sql_table(load.step, source.endpoint);
  const FileOptions options = file_options(load.step, source.endpoint);
  if (load.is_full()) {
    constexpr std::size_t likely_rows = 100'000;
    ReadSummary read;
    SegmentPtr records =
        load.sift(likely_rows, [&](RecordSink& sink) { read = read_sql(table, options, {}, load.reading(sink)); });
    return load.add(std::move(records), read);
  }
  GenericDelta delta(load, source);
  std::optional<LowerBound> bound;
  if (delta.lower_bound() && delta.lower_bound()->number != 0) bound = {source.delta_field, *delta.lower_bound()};
  const std::unique_ptr<SegmentWriter> candidates = load.step.transaction->new_segment();
  read_sql(table, options, bound, load.reading(*candidates));
  delta.take(candidates->finish());
}

}  // namespace bwchain
