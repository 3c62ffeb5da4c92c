#include "runtime/erp/queue_tables.h"

#include "runtime/erp/queues.h"
#include "runtime/table/local_table.h"

namespace bwchain {
namespace {

using TablePtr = std::shared_ptr<const ReadableTable>;

TablePtr queue(const ObjectState& state, std::int64_t position) {
  struct Listing {
    std::vector<SegmentPtr> records;
    LocalTable rows;
  };
  const auto listing = std::make_shared<Listing>();
  const std::vector<const Request*> unsent = batches(state, delta_batch, position);
  listing->records = records_in(unsent);
  for (const Request* batch : unsent) {
    std::int64_t changes = 0;
    log_of(records_of(batch->parts)).for_each([&](Row row) {
      row.request = batch->number - units_for(batch->rows) + 1 + changes / changes_per_unit;
      changes += row.mode == RecordMode::before ? 0 : 1;
      listing->rows.add(row);
    });
  }
  return {listing, &listing->rows};
}

TablePtr pointers(const Table& table, const ObjectState& state, std::int64_t position) {
  const Schema& schema = table.object->schema;
  const auto rows = std::make_shared<LocalTable>();
  std::vector<Datum> values;
  for (const Request* batch : batches(state, delta_batch)) {
    log_of(records_of(batch->parts)).for_each([&](const Row& row) {
      values.clear();
      for (const std::uint32_t key : schema.keys()) values.push_back(read_field(schema[key], row));
      values.push_back(Datum::of_text(row.mode == RecordMode::fresh      ? "I"
                                      : row.mode == RecordMode::deletion ? "D"
                                                                         : "U"));
      values.push_back(Datum::of_number(std::to_underlying(batch->started)));
      values.push_back(Datum::of_number(batch->number <= position ? 1 : 0));
      rows->add_values(table.schema, values);
    });
  }
  return rows;
}

}  // namespace

TablePtr open_queue_table(const Table& table, const ObjectState& extractor) {
  if (!table.subscriber) {
    const std::string_view kind = table.facet == Table::Facet::setup ? setup_batch : pending_batch;
    return std::make_shared<RecordLog>(log_of(records_in(batches(extractor, kind))));
  }
  const auto own = extractor.subscriptions.find(table.subscriber->name);
  const bool subscribes = own != extractor.subscriptions.end();
  if (table.facet == Table::Facet::pointers) return pointers(table, extractor, subscribes ? own->second.position : 0);
  return queue(extractor, subscribes ? own->second.position : extractor.last_batch);
}

}  // namespace bwchain
