#include "runtime/process/outbox.h"

#include <random>

#include "runtime/io/file_glob.h"
#include "runtime/io/formats.h"
#include "runtime/process/endpoints.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view request_placeholder = "{request}";

/// A file has its request in its name and its records in order, and the rows of a keyed store have no modes.
Schema columns_of(const Object& hub) {
  const bool has_modes = takes_deltas(hub) || std::ranges::any_of(hub.incoming, [](const Dtp* dtp) {
                           return dtp->has_before_images || dtp->has_after_images_only;
                         });
  std::vector<Field> fields = hub.content().schema.fields();
  for (Field& field : fields) {
    if (field.place == Place::row_mode) field.hidden = !has_modes;
    if (field.place == Place::row_request || field.place == Place::row_number)
      field.hidden = !takes_deltas(hub) || hub.endpoint.is_file();
  }
  return Schema(std::move(fields));
}

std::string random_text() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{:08x}", random(), random(), random());
}

bool have_same_bytes(const fs::path& one, const fs::path& other) {
  constexpr std::size_t block = std::size_t{1} << 20;
  const File a = File::open(one);
  const File b = File::open(other);
  bool are_same = a.size() == b.size();
  for (std::uint64_t at = 0; are_same && at < a.size(); at += block) are_same = a.read(at, block) == b.read(at, block);
  return are_same;
}

/// Stages a file under a hidden name beside its own. Once that name is gone the file has arrived, whatever its reader
/// has done with it since.
class FileOutbox final : public Outbox {
 public:
  FileOutbox(Step& step, const Object& hub)
      : step_(step),
        hub_(hub),
        pattern_(path_of(step, hub.endpoint)),
        owner_(step.run.folder
                   ? fmt::format("{:016x}", key_hash(fs::weakly_canonical(*step.run.folder / hub.name).native()))
                   : random_text()) {}

  bool keeps_each_request() const override { return pattern_.contains(request_placeholder); }

  void stage(Request& request, const ReadableTable& rows) override {
    if (takes_deltas(hub_) && !keeps_each_request()) {
      throw ProcessError("each delta would replace the one before in {}; put `{}` in the path",
                         shown(pattern_).string(), request_placeholder);
    }
    if (!std::exchange(has_tidied_, true)) remove_leftovers();
    const fs::path path = path_for(std::to_string(request.number));
    request.receipt = fmt::format("{}-{}", owner_, random_text());
    request.destination = path;
    const fs::path hidden = hidden_beside(path, request.receipt);
    PendingFile file(shown(path), hidden);
    write_file(hub_.endpoint.format, columns_of(hub_), rows, file_options(step_, hub_.endpoint), step_.workers(), file);
    // A warehouse in memory starts anew with each run, and so may well send the same again.
    if (takes_deltas(hub_) && fs::exists(path) && (step_.run.folder || !have_same_bytes(path, hidden))) {
      throw ProcessError("{} is there already, and may hold a delta that no one has read; move it away first",
                         shown(path).string());
    }
    file.keep_hidden();
    staged_.emplace_back(hidden, path);
  }

  void stage_again(const Request& request, const ReadableTable& /*rows*/) override {
    // Either the script's path or the whole folder may have moved since.
    for (const fs::path& path : {fs::path(request.destination), path_for(std::to_string(request.number))}) {
      const fs::path hidden = hidden_beside(path, request.receipt);
      if (fs::exists(hidden)) move_file(hidden, shown(path));
    }
  }

  void publish() override {
    for (const auto& [hidden, path] : staged_) move_file(hidden, shown(path));
  }

 private:
  static fs::path hidden_beside(const fs::path& path, std::string_view receipt) {
    return path.parent_path() / fmt::format(".bwchain-{}.part", receipt);
  }

  fs::path path_for(std::string_view request) const {
    std::string path = pattern_;
    while (path.contains(request_placeholder))
      path.replace(path.find(request_placeholder), request_placeholder.size(), request);
    return path;
  }

  /// Of runs that did not commit.
  void remove_leftovers() const {
    for (const fs::path& file : matching_files(hidden_beside(path_for("*"), owner_ + "-*"))) fs::remove(file);
  }

  Step& step_;
  const Object& hub_;
  const std::string pattern_;
  const std::string owner_;
  bool has_tidied_ = false;
  std::vector<std::pair<fs::path, fs::path>> staged_;
};

/// Stages rows in a transaction of the database, together with their request's receipt.
class TableOutbox final : public Outbox {
 public:
  TableOutbox(Step& step, const Object& hub, const Request* last_delta)
      : hub_(hub),
        table_(sql_table(step, hub.endpoint)),
        writer_(write_sql(table_, step.workers())),
        is_first_(last_delta == nullptr),
        last_receipt_(last_delta && !step.flag("force") ? last_delta->receipt : random_text()) {}

  bool keeps_each_request() const override { return takes_deltas(hub_); }

  void stage(Request& request, const ReadableTable& rows) override {
    // Each receipt follows from the one before, so a warehouse that has gone back in time meets its own.
    request.receipt = last_receipt_ = fmt::format("{:016x}", key_hash(last_receipt_));
    request.destination = table_.name();
    if (writer_->leave_receipt(request.receipt)) return write(rows);
    throw ProcessError(
        "{} has had later deltas than this warehouse knows of, as after a restored backup, and would get them twice. "
        "Take them out there, and then use `force: true`",
        table_.name());
  }

  void stage_again(const Request& request, const ReadableTable& rows) override {
    last_receipt_ = request.receipt;
    if (writer_->leave_receipt(request.receipt)) write(rows);
  }

  void publish() override { writer_->commit(); }

 private:
  void write(const ReadableTable& rows) {
    if (!takes_deltas(hub_)) return writer_->replace(columns_of(hub_), rows);
    std::exchange(is_first_, false) ? writer_->start(columns_of(hub_), rows) : writer_->append(columns_of(hub_), rows);
  }

  const Object& hub_;
  const SqlTable table_;
  const std::unique_ptr<SqlWriter> writer_;
  bool is_first_;
  std::string last_receipt_;
};

}  // namespace

std::unique_ptr<Outbox> open_outbox(Step& step, const Object& hub, const Request* last_delta) {
  if (hub.endpoint.is_file()) return std::make_unique<FileOutbox>(step, hub);
  return std::make_unique<TableOutbox>(step, hub, last_delta);
}

bool takes_deltas(const Object& hub) { return !std::ranges::all_of(hub.incoming, &Dtp::has_complete_loads); }

}  // namespace bwchain
