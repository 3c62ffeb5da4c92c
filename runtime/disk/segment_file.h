#pragma once

#include <filesystem>
#include <map>

#include "runtime/io/file.h"
#include "runtime/storage/segment.h"

/// Segments in files; docs/format.md has the layout.
namespace bwchain {

class MappedFile;

/// The folder of a warehouse's segment files. Any thread may use it.
class SegmentFolder {
 public:
  /// Scans let go of the pages that they have mapped each time they have read `most_resident` bytes.
  SegmentFolder(std::filesystem::path folder, std::size_t most_resident)
      : folder_(std::move(folder)), most_resident_(most_resident) {}

  const std::filesystem::path& path() const { return folder_; }
  std::filesystem::path path_of(std::uint64_t file) const { return folder_ / fmt::format("{:016x}.seg", file); }
  /// The numbers of the segment files that are there.
  std::vector<std::uint64_t> list() const;

  /// Opens nothing until the segment is read. Unless this process has written it, what is read is checked first.
  SegmentPtr open(const SegmentPlace& place, bool is_own = false);

 private:
  friend class StoredSegment;

  std::shared_ptr<const MappedFile> map(std::uint64_t file);
  void note_read(std::size_t bytes);

  std::filesystem::path folder_;
  std::size_t most_resident_;
  std::atomic<std::size_t> read_since_release_ = 0;
  std::mutex mutex_;
  std::map<std::uint64_t, std::weak_ptr<const MappedFile>> mapped_;
};

/// Writes segments into a new file, one after the other. Several threads may add the blocks of one.
class SegmentFileWriter {
 public:
  SegmentFileWriter(const SegmentFolder& folder, std::uint64_t file);

  void add_block(std::size_t task, std::string_view bytes, std::size_t rows);
  /// Ends a segment, of the blocks added since the last.
  SegmentPlace end_segment();

  void sync() { file_.sync(); }

 private:
  struct Added {
    std::size_t task;
    std::uint64_t offset;
    std::uint64_t size;
    std::uint64_t rows;
    std::vector<std::uint32_t> checksums;
  };

  File file_;
  std::uint64_t number_;
  std::mutex mutex_;
  std::uint64_t end_ = 0;
  std::vector<Added> added_;
};

}  // namespace bwchain
