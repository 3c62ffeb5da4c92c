#include <ranges>

#include "runtime/io/file_glob.h"
#include "runtime/io/file_writers.h"
#include "runtime/io/formats.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/load/file_prints.h"
#include "runtime/process/load/sources.h"
#include "runtime/store/record_log.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;
using Format = Endpoint::Format;

bool has_same_stamp(const LoadedFile& a, const LoadedFile& b) { return a.size == b.size && a.modified == b.modified; }

/// What a file adds to a load.
struct Taken {
  LoadedFile file;
  SegmentPtr records;  ///< Null if it has only the records that it had.
  ReadSummary read;
};

class FileExtraction {
 public:
  explicit FileExtraction(Extraction& load)
      : load_(load),
        source_(load.source),
        home_(source_.span.file->folder()),
        format_(source_.endpoint.is_file() ? source_.endpoint.format : Format::csv),
        options_(file_options(load.step, source_.endpoint)),
        is_forced_(load.step.flag("force")),
        guards_against_doubles_(!is_forced_ && !load.is_full() && source_.delta != DeltaKind::aim) {
    for (std::size_t place = 0; place < load.state.requests.size() && !load.is_full(); ++place) {
      for (const LoadedFile& file : load.state.requests[place]->files) newest_[file.path] = {file, place};
    }
  }

  void run() {
    Step& step = load_.step;
    const bool is_named = step.has("file");
    const fs::path pattern =
        is_named ? resolved(load_.statement.span, step.text("file")) : path_of(step, source_.endpoint);
    const std::vector<fs::path> files = matching_files(pattern);
    if (files.empty() && (is_named || load_.request.mode != "delta"))
      throw ProcessError("there is no file {}", shown(pattern).string());
    if (!is_named) follow_glob(place_within(pattern, home_));

    for (const fs::path& file : files) {
      if (take_unless_being_written(shown(file))) continue;
      if (load_.is_full() || is_named || (load_.request.mode != "delta" && !load_.has_news))
        throw ProcessError("{} is still being written; load again once it is complete", shown(file).string());
      return step.run.reporter.warning(
          fmt::format("{}: {} is still being written, so it and the files after it wait for the next load",
                      source_.name, shown(file).string()));
    }
  }

 private:
  struct Loaded {
    LoadedFile file;
    std::size_t place = 0;  ///< Of its request.
  };

  std::int64_t request_of(const Loaded& loaded) const { return load_.state.requests[loaded.place]->number; }

  void follow_glob(const std::string& glob) {
    load_.request.pointer = glob;
    if (is_forced_ || (source_.delta != DeltaKind::abr && source_.delta != DeltaKind::aim)) return;
    for (const auto& [path, loaded] : newest_) {
      if (load_.state.requests[loaded.place]->pointer != glob) continue;
      if (!last_in_order_ || naturally_before(last_in_order_->file.path, path)) last_in_order_ = &loaded;
    }
  }

  bool take_unless_being_written(const fs::path& path) {
    const LoadedFile stamp = describe_file(path, home_);
    const auto known = newest_.find(stamp.path);
    if (known != newest_.end() && has_same_stamp(known->second.file, stamp)) return true;
    if (known == newest_.end()) refuse_late_file(path, stamp);
    if (!is_forced_ && is_being_written(path, format_ == Format::csv)) return false;

    const auto has_moved_on = [&] { return !has_same_stamp(describe_file(path, home_), stamp); };
    std::optional<Taken> taken;
    try {
      taken = known == newest_.end() ? read_new(path, stamp) : read_changed(path, stamp, known->second);
    } catch (const ProcessError&) {
      if (!has_moved_on()) throw;
    }
    if (!taken || has_moved_on()) return false;

    if (!taken->records) {
      std::vector<LoadedFile>& files = ObjectState::edit(load_.state.requests[known->second.place]).files;
      *std::ranges::find(files, stamp.path, &LoadedFile::path) = taken->file;
      return true;
    }
    load_.step.run.reporter.detail(fmt::format("{}: {}", path.string(), counted(taken->read.rows, "row")));
    load_.add(taken->records, taken->read);
    if (load_.request.mode != "repair") load_.request.files.push_back(taken->file);
    return true;
  }

  bool is_late(const LoadedFile& file) const {
    return last_in_order_ && naturally_before(file.path, last_in_order_->file.path);
  }

  void refuse_late_file(const fs::path& path, const LoadedFile& file) const {
    if (!is_late(file)) return;
    throw ProcessError(
        "{} is new, but sorts before {}, which request {} has loaded, so its images would overwrite later ones. "
        "Roll that request back, or use `force: true`",
        path.string(), last_in_order_->file.path, request_of(*last_in_order_));
  }

  void read(const fs::path& path, Taken& taken, RecordSink& sink) const {
    PrintingSink printing(source_.schema, taken.file, sink);
    taken.read = read_file(format_, path, options_, load_.reading(load_.is_full() ? sink : printing));
    if (!load_.is_full()) taken.file.ends = hash_of_ends(path, taken.file.size);
  }

  Taken read_unsifted(const fs::path& path, const LoadedFile& stamp) const {
    Taken taken{stamp};
    const std::unique_ptr<SegmentWriter> writer = load_.step.transaction->new_segment();
    read(path, taken, *writer);
    taken.records = writer->finish();
    return taken;
  }

  Taken read_new(const fs::path& path, const LoadedFile& stamp) {
    constexpr std::size_t usual_row_size = 100;
    Taken taken{stamp};
    taken.records = load_.sift(stamp.size / usual_row_size, [&](RecordSink& sink) { read(path, taken, sink); });
    refuse_copy(path, stamp, taken.file);
    return taken;
  }

  Taken read_changed(const fs::path& path, const LoadedFile& stamp, const Loaded& loaded) {
    const LoadedFile& then = loaded.file;
    Taken taken = read_unsifted(path, stamp);
    const bool has_grown = then.layout == taken.file.layout
                               ? starts_with(*taken.records, source_.schema, then)
                               : stamp.size >= then.size && hash_of_ends(path, then.size) == then.ends;
    if (has_grown && (taken.file.rows == then.rows || (then.layout == 0 && stamp.size == then.size)))
      return {taken.file};
    if (guards_against_doubles_ && (has_grown ? then.layout == 0 : is_edit(path, taken, loaded))) {
      throw ProcessError(
          "{} has changed since request {} loaded it, but still has records that it had then, which would count "
          "twice. Roll that request back to load the file anew, or use `force: true`",
          path.string(), request_of(loaded));
    }
    if (!has_grown || then.rows == 0) refuse_copy(path, stamp, taken.file);
    if (!has_grown && is_late(stamp) && is_edit(path, taken, loaded)) {
      load_.step.run.reporter.warning(
          fmt::format("{}: {} has been corrected and is loaded again, so its images overwrite those of {}",
                      source_.name, path.string(), last_in_order_->file.path));
    }
    const std::uint64_t known_rows = has_grown ? std::min(then.rows, taken.file.rows) : 0;
    std::uint64_t row = 0;
    taken.records = load_.sift(taken.records, [&](const char*) { return row++ >= known_rows; });
    taken.read.rows -= known_rows;
    return taken;
  }

  /// The hashes of what the PSA still has of the requests that took a file and its growth, sorted.
  std::vector<std::uint64_t> hashes_in_psa(const Loaded& loaded) const {
    RecordLog psa;
    const LoadedFile* later = nullptr;
    for (const auto& request : load_.state.requests | std::views::take(loaded.place + 1) | std::views::reverse) {
      const auto file = std::ranges::find(request->files, loaded.file.path, &LoadedFile::path);
      if (file == request->files.end()) continue;
      if (later &&
          (file->rows >= later->rows || (file->layout == later->layout && file->first_hash != later->first_hash)))
        break;
      psa.add(*request);
      later = &*file;
    }
    const RecordHasher hash(source_.schema);
    std::vector<std::uint64_t> hashes;
    psa.for_each([&](const Row& row) { hashes.push_back(hash(row.record)); });
    std::ranges::sort(hashes);
    return hashes;
  }

  /// Whether a changed file is the loaded one with corrections, and not the next delta under the same name.
  bool is_edit(const fs::path& path, const Taken& taken, const Loaded& loaded) const {
    if (taken.file.rows == 0) return false;
    if (loaded.file.rows > 0 && loaded.file.first_hash == taken.file.first_hash) return true;
    const std::vector<std::uint64_t> earlier = hashes_in_psa(loaded);
    if (earlier.size() < loaded.file.rows) {
      if (loaded.file.layout == taken.file.layout && resembles(*taken.records, source_.schema, loaded.file))
        return true;
      if (loaded.file.layout != taken.file.layout && earlier.empty() && guards_against_doubles_) {
        throw ProcessError(
            "{} and the fields of {} have both changed since request {} loaded it, and the PSA has none of its records "
            "to compare. If all that it has now is new, use `force: true`",
            path.string(), source_.name, request_of(loaded));
      }
    }
    const RecordHasher hash(source_.schema);
    std::uint64_t again = 0;
    RecordLog now;
    now.add(0, taken.records);
    now.for_each([&](const Row& row) { again += std::ranges::binary_search(earlier, hash(row.record)) ? 1 : 0; });
    return again > 0 && 2 * again >= std::min(taken.file.rows, loaded.file.rows);
  }

  void refuse_copy(const fs::path& path, const LoadedFile& stamp, const LoadedFile& now) const {
    if (!guards_against_doubles_ || now.rows == 0) return;
    SegmentPtr unsifted;
    const auto holds = [&](const LoadedFile& other) {
      if (other.layout != now.layout) return other.size == now.size && other.ends == now.ends;
      if (other.rows == now.rows) return other.hash_sum == now.hash_sum;
      // A few equal records at the start may be chance.
      constexpr std::uint64_t telling_rows = 10;
      if (other.rows < telling_rows || other.rows > now.rows || other.first_hash != now.first_hash) return false;
      if (!unsifted) unsifted = read_unsifted(path, stamp).records;
      return starts_with(*unsifted, source_.schema, other);
    };
    const auto check = [&](const LoadedFile& other) {
      if (!holds(other)) return;
      throw ProcessError(
          "{} looks like a copy of {}{}, so its records would count twice. Remove it, or use `force: true`",
          path.string(), other.path == now.path ? "an earlier version of itself" : other.path,
          other.rows > 0 && other.rows < now.rows ? " with more rows" : "");
    };
    for (const auto& request : load_.state.requests) std::ranges::for_each(request->files, check);
    std::ranges::for_each(load_.request.files, check);
  }

  Extraction& load_;
  const Object& source_;
  const fs::path home_;
  const Format format_;
  const FileOptions options_;
  const bool is_forced_;
  /// After images may come twice.
  const bool guards_against_doubles_;
  std::map<std::string, Loaded> newest_;
  const Loaded* last_in_order_ = nullptr;
};

}  // namespace

void extract_files(Extraction& load, const Request* repeated) {
  FileExtraction(load).run();
  if (!repeated) return;
  for (const LoadedFile& file : repeated->files) {
    if (!std::ranges::contains(load.request.files, file.path, &LoadedFile::path))
      throw ProcessError("request {} has read {}, which cannot be read again", repeated->number, file.path);
  }
}

}  // namespace bwchain
