#include "runtime/web/metrics.h"

#include <fmt/ranges.h>

#include "runtime/chain/journal.h"
#include "runtime/process/chain/timetable.h"
#include "runtime/process/figures.h"
#include "runtime/process/load/push.h"
#include "runtime/serve/service.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain::web {
namespace {

struct Metric {
  std::string_view name;
  std::string_view help;
};

constexpr Metric script_broken{"script_broken", "1 while a changed script cannot be taken up."};
constexpr Metric running{"chain_running", "Runs of the chain that are under way."};
constexpr Metric last_status{"chain_last_status", "1 for the status of the chain's newest run that has ended."};
constexpr Metric last_end{"chain_last_end_timestamp_seconds", "When the chain's last run has ended."};
constexpr Metric last_duration{"chain_last_duration_seconds", "How long the chain's last run has taken."};
constexpr Metric next_run{"chain_next_run_timestamp_seconds", "When the clock next starts the chain."};
constexpr Metric store_rows{"store_rows", "Rows in the store."};
constexpr Metric store_requests{"store_requests", "Requests that the store lists."};
constexpr Metric waiting_requests{"backlog_requests", "Requests that wait."};
constexpr Metric waiting_records{"backlog_records", "Records that wait in an extractor's queue."};
constexpr Metric stacked_records{"error_stack_records", "Records in the DTP's error stack."};
constexpr Metric push_calls{"pushes_total", "Pushes since the server has started."};
constexpr Metric pushed_records{"pushed_records_total", "Records that pushes have loaded since then."};

std::string escaped(std::string_view value) {
  std::string text;
  for (const char c : value) {
    if (c == '\\' || c == '"' || c == '\n') text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text;
}

/// Keeps the samples of each metric together, as the format demands.
class Exposition {
 public:
  using Labels = std::initializer_list<std::pair<std::string_view, std::string_view>>;

  void add(const Metric& metric, Labels labels, auto value) {
    std::string& text = families_[metric.name];
    if (text.empty()) {
      text = fmt::format("# HELP bwchain_{0} {1}\n# TYPE bwchain_{0} {2}\n", metric.name, metric.help,
                         metric.name.ends_with("_total") ? "counter" : "gauge");
    }
    std::vector<std::string> pairs;
    for (const auto& [name, label] : labels) pairs.push_back(fmt::format("{}=\"{}\"", name, escaped(label)));
    const std::string braces = pairs.empty() ? "" : fmt::format("{{{}}}", fmt::join(pairs, ","));
    text += fmt::format("bwchain_{}{} {}\n", metric.name, braces, +value);
  }

  std::string text() const {
    std::string all;
    for (const auto& [name, family] : families_) all += family;
    return all;
  }

 private:
  std::map<std::string_view, std::string> families_;
};

constexpr Timestamp unix_epoch{std::to_underlying(Date::unix_epoch) * microseconds_per_day};

void add_chain(Exposition& out, Run& run, const Chain& chain) {
  const Exposition::Labels labels{{"chain", chain.name}};
  if (const std::optional<Timestamp> next = bwchain::next_run(run, chain))
    out.add(next_run, labels, in_seconds(between(unix_epoch, *next)));
  std::vector<RunRecord> runs = Journal(run.warehouse).runs(chain.name, 2);
  out.add(running, labels,
          std::erase_if(runs, [](const RunRecord& each) { return each.status == RunStatus::running; }));
  for (const RunStatus status : {RunStatus::green, RunStatus::red}) {
    out.add(last_status, {{"chain", chain.name}, {"status", format_as(status)}},
            !runs.empty() && runs.front().status == status);
  }
  if (runs.empty() || runs.front().ended == Timestamp::initial) return;
  out.add(last_end, labels, in_seconds(between(unix_epoch, runs.front().ended)));
  out.add(last_duration, labels, in_seconds(between(runs.front().started, runs.front().ended)));
}

void add_store(Exposition& out, Transaction& snapshot, const Object& store) {
  const StoreFigures figures = figures_of(store, [&](const Object& any) { return snapshot.get(any); });
  out.add(store_rows, {{"store", store.name}}, figures.rows);
  out.add(store_requests, {{"store", store.name}}, figures.requests);
  for (const Backlog& backlog : figures.backlogs) {
    if (backlog.kind == Backlog::Kind::to_repair) {
      out.add(stacked_records, {{"store", store.name}, {"dtp", backlog.by}}, backlog.count);
    } else {
      out.add(backlog.counts_requests() ? waiting_requests : waiting_records,
              {{"store", store.name}, {"kind", format_as(backlog.kind)}, {"by", backlog.by}}, backlog.count);
    }
  }
}

void add_pushes(Exposition& out, const std::string& datasource, const PushCount& count) {
  const auto add = [&](std::string_view result, std::size_t value) {
    out.add(push_calls, {{"datasource", datasource}, {"result", result}}, value);
  };
  add("loaded", count.loaded);
  add("repeated", count.repeated);
  add("refused", count.refused);
  add("failed", count.failed);
  out.add(pushed_records, {{"datasource", datasource}}, count.records);
}

}  // namespace

Response metrics(Service& service, const PushCounts& pushes) {
  Exposition out;
  out.add(script_broken, {}, !service.script_problem().empty());
  service.with_run([&](Run& run) {
    for (const Chain& chain : run.program.chains) add_chain(out, run, chain);
    const std::unique_ptr<Transaction> snapshot = run.warehouse.begin({}, waiting_for_lock(run));
    for (const Object& object : run.program.objects) {
      if (holds_data(object)) add_store(out, *snapshot, object);
      if (takes_pushes(object))
        add_pushes(out, object.name, pushes.contains(object.name) ? pushes.at(object.name) : PushCount{});
    }
  });
  return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = out.text()};
}

}  // namespace bwchain::web
