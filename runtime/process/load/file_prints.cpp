#include "runtime/process/load/file_prints.h"

#include "runtime/io/file.h"
#include "runtime/process/endpoints.h"
#include "runtime/process/load/extraction.h"

namespace bwchain {

namespace fs = std::filesystem;

std::string place_within(const fs::path& path, const fs::path& home) {
  const fs::path whole = fs::weakly_canonical(path);
  const fs::path within = whole.lexically_relative(fs::weakly_canonical(home));
  return within.empty() || *within.begin() == ".." ? whole : within;
}

LoadedFile describe_file(const fs::path& file, const fs::path& home) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw ProcessError("cannot read {}: {}", shown(file).string(), error.message());
  return {place_within(file, home), size, fs::last_write_time(file, error).time_since_epoch().count()};
}

std::uint64_t hash_of_ends(const fs::path& path, std::uint64_t size) {
  constexpr std::uint64_t end = std::uint64_t{1} << 20;
  const File file = File::open(shown(path));
  const std::uint64_t last_start = std::min(std::max(size, 2 * end) - end, size);
  return key_hash(file.read(0, std::min(end, size)) + file.read(last_start, size - last_start));
}

std::uint64_t RecordHasher::operator()(const char* record) const {
  const auto hash = [](const char* bytes) { return key_hash(record_bytes(bytes).substr(record_header_size)); };
  if (!faults_ || read_field(*faults_, record).text().empty()) return hash(record);
  Arena arena;
  return hash(record_without(schema_, record, &Field::hidden, arena));
}

PrintingSink::PrintingSink(const Schema& schema, LoadedFile& file, RecordSink& out)
    : hash_(schema), file_(file), out_(out) {
  std::string layout;
  for (const Field& field : schema.fields())
    layout += fmt::format("{} {} {}\n", field.is_key(), field.name, field.type);
  file.layout = key_hash(layout);
}

void PrintingSink::add(std::size_t task, std::string_view records) {
  std::uint64_t rows = 0;
  std::uint64_t sum = 0;
  for (const char* record = records.begin(); record != records.end(); record += record_size(record), ++rows)
    sum += hash_(record);
  out_.add(task, records);
  const std::scoped_lock lock(mutex_);
  if (rows > 0 && (file_.rows == 0 || task < first_task_)) {
    first_task_ = task;
    file_.first_hash = hash_(records.data());
  }
  file_.rows += rows;
  file_.hash_sum += sum;
}

bool starts_with(const Segment& records, const Schema& schema, const LoadedFile& earlier) {
  const RecordHasher hash(schema);
  std::uint64_t rows = 0;
  std::uint64_t sum = 0;
  for (std::size_t block = 0; block < records.block_count() && rows < earlier.rows; ++block)
    for_each_record(records.block(block), [&](const char* record) { sum += rows++ < earlier.rows ? hash(record) : 0; });
  return rows >= earlier.rows && sum == earlier.hash_sum;
}

bool resembles(const Segment& records, const Schema& schema, const LoadedFile& earlier) {
  const RecordHasher hash(schema);
  const std::uint64_t others = earlier.hash_sum - earlier.first_hash;
  bool is_alike = false;
  std::uint64_t rows = 0;
  std::uint64_t first = 0;
  std::uint64_t sum = 0;
  for (std::size_t block = 0; block < records.block_count() && !is_alike; ++block) {
    for_each_record(records.block(block), [&](const char* record) {
      const std::uint64_t own = hash(record);
      if (rows++ == 0) first = own;
      sum += own;
      const bool has_lost_first = rows + 1 == earlier.rows && sum == others;
      const bool has_other_first = rows > 1 && rows == earlier.rows && sum - first == others;
      is_alike = is_alike || own == earlier.first_hash || has_lost_first || has_other_first;
    });
  }
  return is_alike;
}

}  // namespace bwchain
