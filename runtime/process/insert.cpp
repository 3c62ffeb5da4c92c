#include "runtime/process/dtp_run.h"
#include "runtime/process/verbs.h"
#include "runtime/store/record_fold.h"

namespace bwchain {

std::size_t write_by_hand(Step& step, const Object& store, ObjectState& state, std::string_view mode,
                          std::shared_ptr<const ReadableTable> rows,
                          std::function<std::string(const Row&)> name_record) {
  // The rows go the way of any others, through a transformation that has no rules.
  const Transformation none{.source = &store,
                            .target = &store,
                            .writes = std::vector(store.schema.size(), true),
                            .source_key = store.schema.keys()};
  const Dtp dtp{.name = store.name, .source = &store, .target = &store, .path = {&none}};
  Request request{.mode = std::string(mode)};
  describe_writes(request, state, store, writer_by_hand, none.writes);
  const Transferred transferred = transfer(step, *step.transaction,
                                           {.dtp = dtp,
                                            .delivery = Delivery{.rows = std::move(rows)},
                                            .has_each_key_once = true,
                                            .writer = request.writer,
                                            .name_record = std::move(name_record)});
  request.rows = static_cast<std::int64_t>(transferred.written);
  request.parts = {{transferred.records, std::string(writer_by_hand)}};
  step.add_request(state, std::move(request), *step.transaction);
  return transferred.written;
}

void insert(Run& run, const Process& statement) {
  const Object& store = *statement.object;
  named("insert", store.name, [&] {
    Step step(run, statement.options, {&store});
    const bool is_datasource = store.kind == ObjectKind::datasource;
    const bool is_complete = is_datasource && store.delta == DeltaKind::full;
    const std::size_t count = statement.records.size();
    if (count == 0 && !is_complete) return step.log("insert", store.name, 0, "nothing to do");

    ObjectState state = *step.transaction->get(store);
    if (is_datasource) {
      RecordWriter writer(*step.transaction);
      for (const char* record : statement.records) writer.add(record, record_mode(record));
      step.add_request(state,
                       {.mode = "insert",
                        .rows = static_cast<std::int64_t>(count),
                        .parts = {{writer.finish()}},
                        .is_complete = is_complete},
                       *step.transaction);
    } else {
      const auto rows = std::make_shared<LocalTable>();
      for (const char* record : statement.records)
        rows->add({.record = record, .number = static_cast<std::uint32_t>(rows->count)});
      write_by_hand(step, store, state, "insert", rows,
                    [&](const Row& row) { return "the row at " + statement.record_spans[row.number].place(); });
    }
    const std::int64_t number = state.requests.back()->number;
    if (store.is_keyed()) activator(step, store, state, *step.transaction).activate_waiting();
    const bool waits = store.is_keyed() && state.requests.back()->activation == 0;
    step.transaction->put(store, std::move(state));
    step.commit("insert", store.name, count, fmt::format("{} written, request {}", grouped(count), number));
    if (waits)
      run.reporter.warning(
          fmt::format("the rows wait behind a held request; `release {}` lets them through", store.name));
  });
}

}  // namespace bwchain
