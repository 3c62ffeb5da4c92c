#include "runtime/process/selection.h"

#include "runtime/query/machine.h"

namespace bwchain {

void run_over(Step& step, const ir::Function& kernel, const ReadableTable& table, bool changes_rows,
              const KeptRows& keep) {
  if (table.piece_count() == 0) return;
  const Kernel& compiled = step.evaluator.compile(kernel, table.row_count());
  struct Hand {
    Machine machine;
    LocalTable package;
    std::vector<Row> rows;
    explicit Hand(Evaluator& evaluator) : machine(evaluator, routine_memory_limit()) {}
  };
  std::vector<std::optional<Hand>> hands(step.workers().count());
  step.workers().run(table.piece_count(), [&](std::size_t piece, unsigned worker) {
    Hand& hand = hands[worker] ? *hands[worker] : hands[worker].emplace(step.evaluator);
    hand.rows.clear();
    hand.package.clear();
    table.read(piece, hand.rows, hand.package.arena());
    hand.package.add(hand.rows);
    if (changes_rows) hand.package.own_records();
    hand.machine.run(compiled, &hand.package, nullptr);
    if (!hand.machine.faults.empty()) throw ProcessError("{}", hand.machine.faults.front().message);
    keep(piece, hand.package.all());
  });
}

std::unique_ptr<LocalTable> rows_kept(Step& step, const ir::Function& kernel, const ReadableTable& table,
                                      bool changes_rows) {
  auto kept = std::make_unique<LocalTable>();
  std::vector<std::vector<Row>> pieces(table.piece_count());
  std::mutex mutex;
  run_over(step, kernel, table, changes_rows, [&](std::size_t piece, std::span<const Row> rows) {
    const std::scoped_lock lock(mutex);
    for (Row row : rows) {
      row.record = copy_record(row.record, kept->arena());
      pieces[piece].push_back(row);
    }
  });
  for (const std::vector<Row>& rows : pieces) kept->add(rows);
  return kept;
}

std::string condition_of(const Selection& selection) {
  if (selection.load.empty() || selection.filter.empty()) return selection.load + selection.filter;
  return fmt::format("({}) and ({})", selection.load, selection.filter);
}

const ir::Function& recorded_condition(Step& step, const std::string& condition, const Schema& schema,
                                       std::string_view owner) {
  const ir::Function* const kernel = step.run.check_selection(condition, schema);
  if (kernel) return *kernel;
  throw ProcessError(
      "a load has the selection `{}`, but the fields of {} do not show which rows lie within it; copy the fields "
      "that it reads, or load without a selection",
      condition, owner);
}

}  // namespace bwchain
