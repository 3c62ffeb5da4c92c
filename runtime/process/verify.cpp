#include "compiler/program/values.h"
#include "runtime/erp/queues.h"
#include "runtime/process/recompute.h"
#include "runtime/process/verbs.h"
#include "runtime/store/deliveries.h"

namespace bwchain {
namespace {

constexpr std::size_t most_shown = 20;

struct Differences {
  std::size_t count = 0;
  std::vector<std::string> shown;
};

std::string differing_fields(const Schema& schema, const char* stored, const char* recomputed) {
  std::string text;
  if (record_data(stored) == record_data(recomputed)) return text;
  for (const Field& field : schema.fields()) {
    const Datum is = read_field(field, stored);
    const Datum should_be = read_field(field, recomputed);
    if (field.hidden || compare(is, should_be, field.type) == 0) continue;
    // Sums of floats depend on the order in which they were added.
    constexpr double rounding = 1e-9;
    const bool is_float_sum = field.type == float_type && field.aggregation == Aggregation::sum;
    if (is_float_sum && std::abs(is.real - should_be.real) <= rounding * std::abs(should_be.real)) continue;
    text += fmt::format("{}{} is `{}` but should be `{}`", text.empty() ? "" : ", ", field.name,
                        printed(is, field.type), printed(should_be, field.type));
  }
  return text;
}

/// `judge` gets each row of `table` and the other table's row with its key, and says what is wrong, if anything.
void compare_rows(const Schema& schema, const KeyedReader& table, const KeyedReader& other, const Workers& workers,
                  const std::function<std::string(const char*, const char*)>& judge, Differences& all) {
  std::vector<Differences> found(table.piece_count());
  workers.run(table.piece_count(), [&](std::size_t piece, unsigned) {
    std::vector<Row> rows;
    Arena unused;
    table.read(piece, rows, unused);
    std::vector<const char*> records(rows.size());
    std::ranges::transform(rows, records.begin(), &Row::record);
    std::vector<KeyedReader::Found> others(rows.size());
    other.find_all(records, others);
    for (std::size_t i = 0; i < records.size(); ++i) {
      const std::string problem = judge(records[i], others[i].id == RowId::none ? nullptr : others[i].record);
      if (problem.empty() || found[piece].count++ >= most_shown) continue;
      found[piece].shown.push_back(fmt::format("{}: {}", describe_fields(schema, schema.keys(), records[i]), problem));
    }
  });
  for (Differences& part : found) {
    all.count += part.count;
    for (std::string& line : part.shown) {
      if (all.shown.size() < most_shown) all.shown.push_back(std::move(line));
    }
  }
}

/// What may explain a difference.
std::string likely_causes(Step& step, const Object& store, const ObjectState& state) {
  std::string text;
  for (const Dtp* dtp : store.incoming) {
    if (!dtp->full &&
        !deliveries_after(*dtp->source, *step.transaction->get(*dtp->source), position_of(*dtp, state)).empty()) {
      text += fmt::format("\n  note: {} has data to fetch", dtp->name);
    }
    const Object* extractor = dtp->source->extractor;
    if (extractor && !records_under_way(*step.transaction->get(*extractor), dtp->source->name).empty())
      text += fmt::format("\n  note: postings are on their way to {}", dtp->source->name);
  }
  if (std::ranges::any_of(state.requests, [](const auto& r) { return r->mode == "errors"; }))
    text += "\n  note: it has records from an error stack, and corrections made there are not in the sources";
  const bool waits = std::ranges::any_of(
      state.requests, [](const auto& r) { return r->status != Request::Status::red && r->activation == 0; });
  return waits ? text + "\n  note: a request has not been activated or released" : text;
}

}  // namespace

void verify(Run& run, const Process& statement) {
  const Object& store = *statement.object;
  named("verify", store.name, [&] {
    Step step(run, statement.options, {});
    const StatePtr state = step.transaction->get(store);
    const KeyedReader stored(state->active);
    const KeyedReader recomputed(recompute(step, store).active);
    Differences differences;
    compare_rows(
        store.schema, stored, recomputed, step.workers(),
        [&](const char* row, const char* other) {
          return other ? differing_fields(store.schema, row, other) : "should not be there";
        },
        differences);
    compare_rows(
        store.schema, recomputed, stored, step.workers(),
        [](const char*, const char* other) { return other ? "" : "is missing"; }, differences);
    if (differences.count == 0)
      return step.log("verify", store.name, stored.row_count(),
                      counted(stored.row_count(), "row") + " as the sources give them");

    std::string message = fmt::format("it differs from what its sources give in {}", counted(differences.count, "key"));
    for (const std::string& line : differences.shown) message += "\n  " + line;
    throw ProcessError("{}{}", message, likely_causes(step, store, *state));
  });
}

}  // namespace bwchain
