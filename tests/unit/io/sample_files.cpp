#include "tests/unit/io/sample_files.h"

#include <zlib.h>

#include <fstream>
#include <random>
#include <sstream>

#include "compiler/program/cell.h"
#include "compiler/program/values.h"

namespace bwchain {

Workers workers_of(unsigned count) {
  static const std::atomic<bool> never = false;
  return {count, never};
}

SampleFolder::SampleFolder()
    : path_(std::filesystem::temp_directory_path() / fmt::format("bwchain-test-{:x}", std::random_device()())) {
  REQUIRE(std::filesystem::create_directory(path_));
}

SampleFolder::~SampleFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path SampleFolder::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
  return path_ / name;
}

std::string SampleFolder::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return bytes.str();
}

SampleTable::SampleTable(const Schema& schema, const std::vector<std::vector<std::string>>& rows,
                         std::size_t piece_size) {
  Arena arena;
  std::vector<Datum> values(schema.size());
  pieces_.resize(rows.size() / piece_size + 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    arena.clear();
    for (std::size_t at = 0; at < schema.size(); ++at) {
      values[at] = read_cell(rows[row][at], schema[at].type, arena).value();
    }
    const char* const record = encode_record(schema, values, arena);
    pieces_[row / piece_size].append(record, record_size(record));
  }
}

void SampleTable::add(std::size_t task, std::string_view records) {
  const std::scoped_lock lock(mutex_);
  pieces_.resize(std::max(pieces_.size(), task + 1));
  pieces_[task] += records;
}

std::size_t SampleTable::rows_in(std::size_t piece) const {
  std::vector<Row> rows;
  Arena scratch;
  read(piece, rows, scratch);
  return rows.size();
}

void SampleTable::read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const {
  const std::string_view records = scratch.copy(pieces_[piece]);
  for (const char* at = records.begin(); at != records.end(); at += record_size(at)) rows.push_back({at});
}

std::string SampleTable::bytes() const {
  std::string all;
  for (const std::string& piece : pieces_) all += piece;
  return all;
}

std::string reading_of(std::string_view bytes, const Schema& schema, const FileOptions& options, unsigned workers) {
  const SampleFolder folder;
  SampleTable table;
  try {
    read_file(Endpoint::Format::csv, folder.write("data.csv", bytes), options, {schema, workers_of(workers), table});
  } catch (const ProcessError& error) {
    std::string message = error.what();
    const std::string prefix = folder.path() / "";
    while (message.contains(prefix)) message.erase(message.find(prefix), prefix.size());
    return message;
  }
  std::string text;
  table.for_each([&](const Row& row) {
    for (const Field& field : schema.fields()) text += printed(read_field(field, row), field.type) + '|';
    text.back() = '/';
  });
  if (!text.empty()) text.pop_back();
  return text;
}

void export_csv(const Schema& schema, const ReadableTable& table, const std::filesystem::path& path,
                const FileOptions& options, const Workers& workers) {
  PendingFile file(path);
  write_file(Endpoint::Format::csv, schema, table, options, workers, file);
  file.publish();
}

std::string gzipped(std::string_view bytes) {
  const SampleFolder folder;
  gzFile file = gzopen((folder.path() / "packed").c_str(), "wb1");
  REQUIRE(gzfwrite(bytes.data(), 1, bytes.size(), file) == bytes.size());
  REQUIRE(gzclose(file) == Z_OK);
  return folder.read("packed");
}

}  // namespace bwchain
