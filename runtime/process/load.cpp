#include "runtime/io/file_glob.h"
#include "runtime/io/formats.h"
#include "runtime/process/files.h"
#include "runtime/process/verbs.h"
#include "runtime/query/machine.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;

/// Passes on the records that meet a load's `where`.
class SelectingSink final : public RecordSink {
 public:
  SelectingSink(Step& step, const ir::Function& where, std::size_t bytes, SegmentWriter& out)
      : step_(step),
        schema_(*where.package_schema()),
        kernel_(step.evaluator.compile(where, bytes / usual_row_size)),
        out_(out) {}

  void add(std::size_t task, std::string_view records) override {
    Machine machine(step_.evaluator, routine_memory_limit());
    std::vector<const char*> sent;
    LocalTable package;
    for_each_record(records, [&](const char* record) {
      char* const true_values = copy_record(record, package.arena());
      if (is_reversal(record_mode(record))) negate_key_figures(schema_, true_values);
      package.add(
          {.record = true_values, .number = static_cast<std::uint32_t>(sent.size()), .mode = record_mode(record)});
      sent.push_back(record);
    });
    machine.run(kernel_, &package, nullptr);
    if (!machine.faults.empty()) throw ProcessError("{}", machine.faults.front().message);
    BlockBuffer kept;
    for (const Row& row : package.all()) kept.add(record_bytes(sent[row.number]));
    kept.flush(out_, task);
  }

 private:
  static constexpr std::size_t usual_row_size = 100;

  Step& step_;
  const Schema& schema_;
  const Kernel& kernel_;
  SegmentWriter& out_;
};

/// A file within the script's folder is known by its place in that, so that the folder can be moved.
LoadedFile describe(const fs::path& file, const fs::path& home) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw ProcessError("cannot read {}: {}", shown(file).string(), error.message());
  const fs::path whole = fs::weakly_canonical(file, error);
  const fs::path within = whole.lexically_relative(fs::weakly_canonical(home, error));
  return {(within.empty() || *within.begin() == ".." ? whole : within).string(), size,
          fs::last_write_time(file, error).time_since_epoch().count()};
}

std::uint64_t hash_of_ends(const fs::path& path) {
  constexpr std::size_t end = std::size_t{1} << 20;
  const File file = File::open(shown(path));
  return key_hash(file.read(0, end) + file.read(std::max(file.size(), 2 * end) - end, end));
}

class Load {
 public:
  Load(Run& run, const Object& source, const Process& statement)
      : step_(run, statement.options, {&source}),
        source_(source),
        statement_(statement),
        state_(*step_.transaction->get(source)) {}

  void run() {
    Request request{.mode = mode(), .is_complete = source_.delta == DeltaKind::full};
    Selection selection;
    if (statement_.selection && request.is_complete)
      selection.load = step_.evaluator.value(*statement_.selection).text();

    std::size_t read = 0;
    if (source_.endpoint.format == Endpoint::Format::database) {
      const std::unique_ptr<SegmentWriter> writer = step_.transaction->new_segment();
      read = read_sql(sql_table(step_, source_.endpoint), file_options(step_, source_.endpoint), {},
                      {source_.schema, step_.workers(), *writer})
                 .rows;
      request.rows = static_cast<std::int64_t>(request.parts.emplace_back(writer->finish()).records->row_count());
      step_.add_request(state_, std::move(request), *step_.transaction);
      step_.transaction->put(source_, std::move(state_));
      return step_.commit("load", source_.name, read, counted(read, "row"));
    }
    std::size_t skipped = 0;
    const FileOptions options = file_options(step_, source_.endpoint);
    for (const auto& [file, description] : files_due(request.mode == "init")) {
      const std::unique_ptr<SegmentWriter> writer = step_.transaction->new_segment();
      const ReadSummary summary = read_one(shown(file), options, *writer);
      read += summary.rows;
      skipped += summary.skipped_lines;
      request.rows +=
          static_cast<std::int64_t>(request.parts.emplace_back(writer->finish(), "", selection).records->row_count());
      request.files.push_back(description);
      step_.run.reporter.detail(fmt::format("{}: {}", shown(file).string(), counted(summary.rows, "row")));
    }
    if (step_.has("fail_after")) throw ProcessError("broken off before it commits, as `fail_after` asks");
    if (request.files.empty()) return step_.log("load", source_.name, 0, "nothing new");

    const std::size_t written = request.rows;
    const std::int64_t number = step_.add_request(state_, std::move(request), *step_.transaction).number;
    step_.transaction->put(source_, std::move(state_));
    step_.commit(
        "load", source_.name, written,
        fmt::format("{} read, {} filtered, {} written{}, request {}", grouped(read), grouped(read - written),
                    grouped(written), skipped > 0 ? ", " + counted(skipped, "line") + " skipped" : "", number));
  }

 private:
  Endpoint::Format format() const {
    return source_.endpoint.is_file() ? source_.endpoint.format : Endpoint::Format::csv;
  }

  std::string mode() {
    const std::string_view asked = step_.text("mode");
    if (source_.delta == DeltaKind::full) {
      if (!asked.empty() && asked != "full")
        throw ProcessError("it sends its complete state each time, so it has no `mode: {}`", asked);
      return "full";
    }
    const bool is_initialised = std::ranges::contains(state_.requests, Request::Status::green, &Request::status);
    if (is_initialised && asked == "full") {
      throw ProcessError(
          "its delta is running, and a full load would send every record again; only a `repair` load may do that");
    }
    if (is_initialised && asked == "init")
      throw ProcessError("it is initialised already; load its delta, or roll its requests back first");
    if (!is_initialised && asked == "delta")
      throw ProcessError("it has no delta before it is initialised; load it without `mode:`");
    return is_initialised ? "delta" : "init";
  }

  std::vector<std::pair<fs::path, LoadedFile>> files_due(bool is_first) {
    const fs::path pattern =
        step_.has("file") ? resolved(statement_.span, step_.text("file")) : path_of(step_, source_.endpoint);
    const std::vector<fs::path> files = matching_files(pattern);
    if (files.empty() && (is_first || step_.has("file") || source_.delta == DeltaKind::full))
      throw ProcessError("there is no file {}", shown(pattern).string());

    std::map<std::string_view, std::pair<const LoadedFile*, std::int64_t>> loaded;
    for (const auto& request : state_.requests) {
      for (const LoadedFile& file : request->files) loaded[file.path] = {&file, request->number};
    }
    const bool order_matters = source_.delta == DeltaKind::abr || source_.delta == DeltaKind::aim;
    std::vector<std::pair<fs::path, LoadedFile>> due;
    for (const fs::path& file : files) {
      LoadedFile now = describe(file, source_.span.file->folder());
      const auto known = loaded.find(now.path);
      if (source_.delta == DeltaKind::full) {
        due.emplace_back(file, now);
      } else if (known == loaded.end()) {
        now.ends = hash_of_ends(file);
        if (!step_.flag("force")) refuse_copy(file, now, due);
        due.emplace_back(file, now);
      } else if (const auto& [then, request] = known->second;
                 then->size != now.size || then->modified != now.modified) {
        throw ProcessError("{} has changed since request {} loaded it; put new records in a new file",
                           shown(file).string(), request);
      } else if (order_matters && !due.empty() && !step_.flag("force")) {
        throw ProcessError(
            "{} is new, but sorts before {}, which request {} has loaded, so its images would overwrite later ones. "
            "Roll that request back, or use `force: true`",
            shown(due.front().first).string(), shown(file).string(), request);
      }
    }
    return due;
  }

  /// After images may come twice, and a header alone has no records.
  void refuse_copy(const fs::path& file, const LoadedFile& now,
                   const std::vector<std::pair<fs::path, LoadedFile>>& due) {
    if (source_.delta == DeltaKind::aim) return;
    const auto check = [&](const LoadedFile& other) {
      if (other.size != now.size || other.ends != now.ends || !has_records(file)) return;
      throw ProcessError(
          "{} looks like a copy of {}, so its records would count twice. Remove it, or use `force: true`",
          shown(file).string(), other.path);
    };
    for (const auto& request : state_.requests) std::ranges::for_each(request->files, check);
    for (const auto& [path, other] : due) check(other);
  }

  bool has_records(const fs::path& file) {
    const std::unique_ptr<SegmentWriter> unkept = step_.transaction->new_segment();
    return read_file(format(), shown(file), file_options(step_, source_.endpoint),
                     {source_.schema, step_.workers(), *unkept})
               .rows > 0;
  }

  ReadSummary read_one(const fs::path& file, const FileOptions& options, SegmentWriter& writer) {
    const Progress progress = [&](double share) { step_.run.reporter.progress(source_.name, share); };
    if (!statement_.kernel)
      return read_file(format(), file, options, {source_.schema, step_.workers(), writer, progress});
    SelectingSink selecting(step_, *statement_.kernel, fs::file_size(file), writer);
    return read_file(format(), file, options, {source_.schema, step_.workers(), selecting, progress});
  }

  Step step_;
  const Object& source_;
  const Process& statement_;
  ObjectState state_;
};

}  // namespace

void load(Run& run, const Object& datasource, const Process& statement) {
  named("load", datasource.name, [&] {
    recording_failure(run, datasource, {.mode = datasource.delta == DeltaKind::full ? "full" : "delta"},
                      [&] { Load(run, datasource, statement).run(); });
  });
}

}  // namespace bwchain
