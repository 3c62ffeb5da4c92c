#pragma once

#include <filesystem>

#include "runtime/storage/state.h"

/// Files are compared by their records, so that saving one again in another spelling does not make it new.
namespace bwchain {

/// A file within `home` is known by its place in that, so that the folder can be moved.
std::string place_within(const std::filesystem::path& path, const std::filesystem::path& home);

/// Its place, size and time.
LoadedFile describe_file(const std::filesystem::path& file, const std::filesystem::path& home);

/// Of the file as it would be if it ended after `size` bytes.
std::uint64_t hash_of_ends(const std::filesystem::path& file, std::uint64_t size);

/// Hashes a record's values, but not the places that its faults name.
class RecordHasher {
 public:
  explicit RecordHasher(const Schema& schema) : schema_(schema) {}
  std::uint64_t operator()(const char* record) const;

 private:
  const Schema& schema_;
  const Field* faults_ = schema_.fault_field();
};

/// Passes records on, and notes their number and hashes in `file`.
class PrintingSink final : public RecordSink {
 public:
  PrintingSink(const Schema& schema, LoadedFile& file, RecordSink& out);
  void add(std::size_t task, std::string_view records) override;

 private:
  const RecordHasher hash_;
  LoadedFile& file_;
  RecordSink& out_;
  std::mutex mutex_;
  std::size_t first_task_ = 0;
};

/// Whether the first records are those of the earlier file, in any order.
bool starts_with(const Segment& records, const Schema& schema, const LoadedFile& earlier);

/// What the prints alone can tell of a corrected file: it has the earlier one's first record, or starts with the
/// others.
bool resembles(const Segment& records, const Schema& schema, const LoadedFile& earlier);

}  // namespace bwchain
