#include "runtime/process/load/extraction.h"

#include <ranges>

#include "compiler/program/modes.h"
#include "runtime/query/machine.h"
#include "runtime/store/record_log.h"
#include "runtime/table/sort.h"

namespace bwchain {
namespace {

/// Gives records the mode that their fields spell in another way than BW.
class ModeSink final : public RecordSink {
 public:
  ModeSink(const Object& source, RecordSink& out) : source_(source), out_(out) {}

  void add(std::size_t task, std::string_view records) override {
    const Buffer copy = allocate_buffer(records.size());
    std::ranges::copy(records, copy.get());
    for (char* record = copy.get(); record != copy.get() + records.size(); record += record_size(record)) {
      const Outcome<RecordMode> mode = spelt_mode(source_, source_.schema, record);
      if (!mode) throw ProcessError("{}", mode.error());
      set_record_mode(record, *mode);
    }
    out_.add(task, {copy.get(), records.size()});
  }

 private:
  const Object& source_;
  RecordSink& out_;
};

/// Passes on the records that meet a load's `where`, and the faulty ones, which it cannot judge.
class SelectingSink final : public RecordSink {
 public:
  SelectingSink(Step& step, const ir::Function& where, std::size_t rows, SegmentWriter& out)
      : step_(step), schema_(*where.package_schema()), kernel_(step.evaluator.compile(where, rows)), out_(out) {}

  void add(std::size_t task, std::string_view records) override {
    Machine machine(step_.evaluator, routine_memory_limit());
    std::vector<const char*> sent;
    std::vector<bool> is_kept;
    LocalTable package;
    for_each_record(records, [&](const char* record) {
      const auto number = static_cast<std::uint32_t>(sent.size());
      sent.push_back(record);
      is_kept.push_back(faults_ && !read_field(*faults_, record).text().empty());
      if (is_kept.back()) return;
      char* const true_values = copy_record(record, package.arena());
      if (is_reversal(record_mode(record))) negate_key_figures(schema_, true_values);
      package.add({.record = true_values, .number = number, .mode = record_mode(record)});
    });
    machine.run(kernel_, &package, nullptr);
    if (!machine.faults.empty()) throw ProcessError("{}", machine.faults.front().message);
    for (const Row& row : package.all()) is_kept[row.number] = true;
    BlockBuffer kept;
    for (std::size_t number = 0; number < sent.size(); ++number) {
      if (is_kept[number]) kept.add(record_bytes(sent[number]));
    }
    kept.flush(out_, task);
  }

 private:
  Step& step_;
  const Schema& schema_;
  const Field* faults_ = schema_.fault_field();
  const Kernel& kernel_;
  SegmentWriter& out_;
};

void sort_records(Extraction& load) {
  RecordLog log;
  log.add(load.request);
  LocalTable rows;
  rows.add_all(log);
  rows.sort(load.source.schema, ascending(load.source.order_by), load.step.workers());
  RecordWriter writer(*load.step.transaction);
  for (const Row& row : rows.all()) writer.add(row.record, row.mode);
  load.request.parts.resize(1);
  load.request.parts.front().records = writer.finish();
}

/// Notes in the request how many records are faulty, and gives a warning that shows the first.
std::string note_faults(const Object& source, Request& request) {
  const Field* faults = source.schema.fault_field();
  if (!faults) return {};
  std::size_t count = 0;
  std::string first;
  RecordLog log;
  log.add(request);
  log.for_each([&](const Row& row) {
    const std::string_view text = read_field(*faults, row).text();
    if (!text.empty() && count++ == 0) first = text.substr(0, text.find('\n'));
  });
  if (count == 0) return {};
  request.message = counted(count, "record") + " faulty";
  return fmt::format("{}: {}; see its column `fault`. The first has {}", source.name, request.message, first);
}

}  // namespace

Extraction::Extraction(Step& step, const Object& source, const Process& statement, ObjectState& state, std::string mode)
    : step(step),
      source(source),
      statement(statement),
      state(state),
      request{.mode = std::move(mode), .is_complete = source.delta == DeltaKind::full} {
  if (statement.selection && request.is_complete) selection_.load = step.evaluator.value(*statement.selection).text();
}

const Request* Extraction::last_delta() const {
  for (const auto& earlier : state.requests | std::views::reverse) {
    if (earlier->status == Request::Status::green && (earlier->mode == "delta" || earlier->mode.starts_with("init")))
      return earlier.get();
  }
  return nullptr;
}

SegmentPtr Extraction::sift(std::size_t likely_rows, const std::function<void(RecordSink&)>& read) {
  const std::unique_ptr<SegmentWriter> writer = step.transaction->new_segment();
  RecordSink* sink = writer.get();
  std::optional<SelectingSink> selecting;
  if (statement.kernel) sink = &selecting.emplace(step, *statement.kernel, likely_rows, *writer);
  std::optional<ModeSink> modes;
  if (source.modes != ModeSpelling::bw) sink = &modes.emplace(source, *sink);
  read(*sink);
  return writer->finish();
}

SegmentPtr Extraction::sift(const SegmentPtr& records, const std::function<bool(const char*)>& wanted) {
  return sift(records->row_count(), [&](RecordSink& sink) {
    std::string run;
    for (std::size_t block = 0; block < records->block_count(); ++block) {
      step.workers().stop_if_interrupted();
      run.clear();
      for_each_record(records->block(block), [&](const char* record) {
        if (wanted(record)) run += record_bytes(record);
      });
      const std::size_t size = run.size();
      run.resize(size + buffer_slack);
      if (size > 0) sink.add(block, {run.data(), size});
    }
  });
}

void Extraction::add(SegmentPtr records, ReadSummary read) {
  request.rows += static_cast<std::int64_t>(records->row_count());
  request.parts.emplace_back(std::move(records), "", selection_);
  summary.rows += read.rows;
  summary.skipped_lines += read.skipped_lines;
  has_news = true;
}

Reading Extraction::reading(RecordSink& sink) const {
  return {source.schema, step.workers(), sink,
          [this](double share) { step.run.reporter.progress(source.name, share); }};
}

void Extraction::settle() {
  if (request.mode == "init_without_data") {
    request.parts.clear();
    request.rows = 0;
  }
  if (!source.order_by.empty() && request.rows > 1) sort_records(*this);
  warning_ = note_faults(source, request);
}

const Request& Extraction::enter(std::int64_t number) {
  if (number == 0) return step.add_request(state, request, *step.transaction);
  Request& replaced = ObjectState::edit(*std::ranges::find(state.requests, number, &Request::number));
  request.number = number;
  request.started = replaced.started;
  request.seconds = step.seconds();
  return replaced = request;
}

void Extraction::commit(std::string_view process, const Request& entered) {
  const auto [read, skipped] = summary;
  const std::size_t written = entered.rows;
  step.transaction->put(source, state);
  step.commit(
      process, source.name, written,
      fmt::format("{} read, {} filtered, {} written{}, request {}", grouped(read), grouped(read - written),
                  grouped(written), skipped > 0 ? ", " + counted(skipped, "line") + " skipped" : "", entered.number));
  if (!warning_.empty()) step.run.reporter.warning(warning_);
}

const char* record_without(const Schema& schema, const char* record,
                           const std::function<bool(const Field&)>& is_left_out, Arena& arena) {
  std::vector<Datum> values(schema.size());
  for (const Field& field : schema.fields()) {
    if (!is_left_out(field)) values[schema.index_of(field)] = read_field(field, record);
  }
  return encode_record(schema, values, arena);
}

}  // namespace bwchain
