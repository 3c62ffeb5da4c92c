#pragma once

#include <algorithm>

#include "runtime/disk/segment_file.h"

namespace bwchain {

/// The top bits of a file's number are the token of the transaction that has written it.
constexpr int file_serial_bits = 20;
constexpr std::uint64_t token_of(std::uint64_t file) { return file >> file_serial_bits; }

/// The new segments of one transaction. A large one streams into a file of its own. Small ones stay in memory, and
/// those that are kept share one file, so that a small change costs one sync.
class DiskSpace {
 public:
  DiskSpace(SegmentFolder& folder, std::uint64_t token) : folder_(folder), next_file_(token << file_serial_bits) {}
  DiskSpace(const DiskSpace&) = delete;
  DiskSpace& operator=(const DiskSpace&) = delete;
  /// Removes the files that have not been handed over.
  ~DiskSpace();

  std::unique_ptr<SegmentWriter> new_segment();

  /// Gives each of these segments a place, and makes all that are new survive a power cut. Returns how many bytes of
  /// them are also in memory.
  std::size_t make_durable(std::span<const Segment* const> segments);

  /// From now on the catalog may name the durable files, so they stay whatever happens.
  void hand_over() {
    std::erase_if(files_, [&](const auto& file) { return std::ranges::contains(durable_, file.first); });
  }

 private:
  class Writer;

  SegmentFileWriter& new_file();

  SegmentFolder& folder_;
  std::mutex mutex_;
  std::uint64_t next_file_;
  std::map<std::uint64_t, std::unique_ptr<SegmentFileWriter>> files_;
  std::vector<std::uint64_t> durable_;
};

}  // namespace bwchain
