#include <ranges>

#include "runtime/chain/marks.h"
#include "runtime/erp/queues.h"
#include "runtime/process/erp/verbs.h"
#include "runtime/process/selection.h"

namespace bwchain {
namespace {

SegmentPtr written(const ReadableTable& rows, const std::function<bool(const Row&)>& is_kept, SegmentSpace& space) {
  RecordWriter writer(space);
  rows.for_each([&](const Row& row) {
    if (is_kept(row)) writer.add(row.record, row.mode);
  });
  return writer.finish();
}

void refuse_second_filling(const Object& extractor, const ObjectState& state, const SegmentPtr& rows) {
  KeySet filled;
  log_of(records_in(batches(state, setup_batch))).for_each([&](const Row& row) {
    filled.insert(record_key(row.record));
  });
  std::size_t twice = 0;
  log_of({&rows, 1}).for_each([&](const Row& row) { twice += filled.contains(record_key(row.record)) ? 1 : 0; });
  if (twice == 0) return;
  throw ProcessError(
      "the setup table has {} of this range already, and an init would send them twice. Fill only the rest, or "
      "`delete {}.setup` first",
      counted(twice, "document"), extractor.name);
}

}  // namespace

void collect(Run& run, const Process& statement) {
  const Object& extractor = *statement.object;
  named("collect", extractor.name, [&] {
    Step step(run, statement.options, {&extractor});
    require_existing(step, *extractor.system);
    ObjectState state = *step.transaction->get(extractor);
    const std::int64_t changes = collect_postings(extractor, state, *step.transaction, run.clock.now());
    std::string summary =
        changes == 0 ? "nothing to do"
        : state.subscriptions.empty()
            ? fmt::format("{} discarded, for want of a subscriber", counted(changes, "change"))
            : fmt::format("{} in {} of work, for {}", counted(changes, "change"), counted(units_for(changes), "unit"),
                          counted(state.subscriptions.size(), "subscriber"));
    if (extractor.capture.application) {
      const std::string event = fmt::format("MCEX_{:02}", *extractor.capture.application);
      summary += "; raises " + event;
      changes > 0 ? step.transaction->alongside(raising(event))
                  : run.warehouse.use_journal(Warehouse::Journaling::write, raising(event));
    }
    if (changes > 0) step.transaction->put(extractor, std::move(state));
    step.commit("collect", extractor.name, changes, summary);
  });
}

void fill_setup(Run& run, const Process& statement) {
  const Object& extractor = *statement.object;
  named("fill_setup", extractor.name, [&] {
    Step step(run, statement.options, {&extractor});
    require_existing(step, *extractor.system);
    ObjectState state = *step.transaction->get(extractor);
    SegmentPtr rows = present_rows(step, extractor);
    if (statement.kernel)
      rows = written(
          *rows_kept(step, *statement.kernel, log_of({&rows, 1})), [](const Row&) { return true; }, *step.transaction);
    if (!step.flag("force")) refuse_second_filling(extractor, state, rows);
    add_setup(state, rows, run.clock.now());
    step.transaction->put(extractor, std::move(state));
    step.commit("fill_setup", extractor.name, rows->row_count(), counted(rows->row_count(), "row"));
  });
}

void delete_setup(Run& run, const Process& statement) {
  const Object& extractor = *statement.object;
  named("delete", statement.table->name, [&] {
    Step step(run, statement.options, {&extractor});
    require_existing(step, *extractor.system);
    ObjectState state = *step.transaction->get(extractor);
    const RecordLog setup = log_of(records_in(batches(state, setup_batch)));
    std::vector<std::vector<std::uint32_t>> matches(setup.piece_count());
    run_over(step, *statement.kernel, setup, false, [&](std::size_t piece, std::span<const Row> rows) {
      for (const Row& row : rows) matches[piece].push_back(row.number);
    });
    std::vector<bool> is_deleted(setup.row_count() + 1);
    for (const std::uint32_t number : std::views::join(matches)) is_deleted[number] = true;
    const SegmentPtr rest = written(setup, [&](const Row& row) { return !is_deleted[row.number]; }, *step.transaction);
    std::erase_if(state.requests, [](const auto& batch) { return batch->mode == setup_batch; });
    if (rest->row_count() > 0) add_setup(state, rest, run.clock.now());
    step.transaction->put(extractor, std::move(state));
    const std::size_t deleted = setup.row_count() - rest->row_count();
    step.commit("delete", statement.table->name, deleted, grouped(deleted) + " deleted");
  });
}

void mirror(Run& run, const Process& statement) {
  const System& copy = *statement.system;
  named("mirror", copy.original->name, [&] {
    Step step(run, statement.options, copy.parts);
    std::size_t rows = 0;
    for (const Object* part : copy.original->parts) {
      ObjectState state = *step.transaction->get(*part);
      rows += row_count(state.active);
      // Segments are shared, but the catalog numbers the layers of each object.
      for (auto& layer : state.active) ObjectState::edit(layer);
      if (part->kind == ObjectKind::idocs) state.last_batch = 1;
      step.transaction->put(copy.own(*part), std::move(state));
    }
    step.commit("mirror", copy.original->name, rows, fmt::format("{} in {}", counted(rows, "row"), copy.name));
  });
}

void require_existing(Step& step, const System& system) {
  if (!system.original || step.transaction->get(system.idocs())->last_batch > 0) return;
  throw ProcessError("there is no mirror {1}; `mirror {0}, name: {1}` makes it", system.original->name, system.name);
}

}  // namespace bwchain
