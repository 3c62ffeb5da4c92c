#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <mutex>

#include "runtime/io/csv/csv_reader.h"
#include "runtime/io/formats.h"
#include "runtime/io/table_output.h"

namespace bwchain {

using Catch::Matchers::ContainsSubstring;

Workers workers_of(unsigned count);

/// A folder that goes with all its files.
class SampleFolder {
 public:
  SampleFolder();
  SampleFolder(const SampleFolder&) = delete;
  SampleFolder& operator=(const SampleFolder&) = delete;
  ~SampleFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const;

 private:
  std::filesystem::path path_;
};

/// Each task's records are one piece.
class SampleTable : public RecordSink, public ReadableTable {
 public:
  SampleTable() = default;

  /// From cells with a decimal point, through `read_cell`.
  SampleTable(const Schema& schema, const std::vector<std::vector<std::string>>& rows, std::size_t piece_size = 2);

  void add(std::size_t task, std::string_view records) override;
  std::size_t piece_count() const override { return pieces_.size(); }
  std::size_t rows_in(std::size_t piece) const override;
  void read(std::size_t piece, std::vector<Row>& rows, Arena& scratch) const override;

  std::string bytes() const;

 private:
  std::mutex mutex_;
  std::vector<std::string> pieces_;
};

/// What a file reads as: "1|a/2|b", or the message that refuses it, with the file called data.csv.
std::string reading_of(std::string_view bytes, const Schema& schema, const FileOptions& options = {},
                       unsigned workers = 1);

void export_csv(const Schema& schema, const ReadableTable& table, const std::filesystem::path& path,
                const FileOptions& options, const Workers& workers);

std::string gzipped(std::string_view bytes);

}  // namespace bwchain
