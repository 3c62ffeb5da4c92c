#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "compiler/program/record.h"
#include "runtime/table/record_sink.h"

namespace bwchain {

/// A record starts within this many bytes of its block's start.
constexpr std::uint32_t block_reach = 1U << 20;

/// A block on disk has a checksum for each stretch of this many bytes, so that reading one record checks little more.
constexpr std::size_t checked_page_size = 2048;

/// Where a segment is in a warehouse on disk, and what can be said of it without opening its file.
struct SegmentPlace {
  std::uint64_t file = 0;
  std::uint64_t directory = 0;
  std::uint64_t blocks = 0;
  std::uint64_t rows = 0;
  std::uint64_t bytes = 0;
  std::uint64_t checksum = 0;
};

class SegmentSource;

/// Immutable blocks of records, or of an index, in memory or in a file. It is all that a store keeps its rows in.
/// Any thread may read it. Reading a damaged file fails the process.
class Segment {
 public:
  struct Block {
    const char* data = nullptr;
    std::size_t size = 0;
    std::uint32_t rows = 0;
    /// Null if it needs no check. Else a flag for the whole block, and then a bit for each page, set once checked.
    std::atomic<std::uint8_t>* checked = nullptr;
  };

  Segment(std::vector<Block> blocks, std::vector<Buffer> memory);
  Segment(const SegmentPlace& place, std::unique_ptr<SegmentSource> source);
  ~Segment();

  std::size_t block_count() const { return place_.blocks; }
  std::size_t row_count() const { return place_.rows; }
  std::size_t byte_count() const { return place_.bytes; }
  std::size_t rows_in(std::size_t block) const { return at(block).rows; }
  std::size_t size_of(std::size_t block) const { return at(block).size; }

  /// For a scan.
  std::string_view block(std::size_t block) const;
  /// A block of 64-bit numbers.
  std::span<const std::uint64_t> words(std::size_t block) const;

  std::uint64_t word(std::size_t block, std::size_t index) const {
    return load<std::uint64_t>(checked(block, index * sizeof(std::uint64_t), sizeof(std::uint64_t)));
  }
  const char* record(std::size_t block, std::size_t offset) const {
    const Block& own = at(block);
    return own.checked ? checked(block, offset, record_size(checked(block, offset, record_header_size)))
                       : own.data + offset;
  }
  void prefetch(std::size_t block, std::size_t offset) const { __builtin_prefetch(at(block).data + offset); }

  /// Nothing while it is only in memory. The commit that first keeps it gives it its place.
  std::optional<SegmentPlace> place() const { return place_.file ? std::optional(place_) : std::nullopt; }
  void set_place(const SegmentPlace& place) const { place_ = place; }

 private:
  const Block& at(std::size_t block) const {
    if (!is_open_.load(std::memory_order_acquire)) [[unlikely]]
      open();
    return blocks_[block];
  }
  const char* checked(std::size_t block, std::size_t offset, std::size_t size) const {
    const Block& own = at(block);
    if (own.checked && !own.checked->load(std::memory_order_relaxed)) check(block, offset, size);
    return own.data + offset;
  }
  void open() const;
  void check(std::size_t block, std::size_t offset, std::size_t size) const;

  mutable SegmentPlace place_;
  std::vector<Buffer> memory_;
  std::unique_ptr<SegmentSource> source_;
  mutable std::mutex opening_;
  mutable std::atomic<bool> is_open_;
  mutable std::vector<Block> blocks_;
};

/// The file behind a segment.
class SegmentSource {
 public:
  virtual ~SegmentSource() = default;

  virtual std::vector<Segment::Block> open() = 0;
  virtual void check(std::size_t number, const Segment::Block& block, std::size_t page) const = 0;
  virtual void note_read(std::size_t bytes) const = 0;
};

using SegmentPtr = std::shared_ptr<const Segment>;

template <typename Visit>
void for_each_record(std::string_view records, const Visit& visit) {
  // Each record's place follows from the one before, so the processor cannot run ahead by itself.
  constexpr std::size_t ahead = 2048;
  constexpr std::size_t cache_line = 64;
  for (const char* record = records.begin(); record != records.end(); record += record_size(record)) {
    for (const std::size_t line : {0U, 1U, 2U}) __builtin_prefetch(record + ahead + line * cache_line);
    visit(record);
  }
}

/// Makes one segment. Blocks end up in the order of their tasks, whichever thread adds them when.
class SegmentWriter : public RecordSink {
 public:
  void add(std::size_t task, std::string_view records) final;
  virtual void add_block(std::size_t task, std::string_view bytes, std::size_t rows) = 0;
  void add_words(std::size_t task, std::span<const std::uint64_t> words, std::size_t rows = 0) {
    add_block(task, {reinterpret_cast<const char*>(words.data()), words.size_bytes()}, rows);
  }

  virtual SegmentPtr finish() = 0;
};

/// Where new segments go.
class SegmentSpace {
 public:
  virtual ~SegmentSpace() = default;
  virtual std::unique_ptr<SegmentWriter> new_segment() = 0;
};

class MemorySpace final : public SegmentSpace {
 public:
  std::unique_ptr<SegmentWriter> new_segment() override;
};

/// Gathers one task's records into blocks, in memory that it reuses.
class BlockBuffer {
 public:
  struct Place {
    std::uint32_t block;
    std::uint32_t offset;
  };

  /// The copy may be changed until the next call.
  char* add(std::string_view record);
  Place place_of_last() const { return {static_cast<std::uint32_t>(blocks_.size() - 1), last_offset_}; }

  std::size_t block_count() const { return blocks_.size(); }
  bool is_full() const { return size_ >= block_size; }

  /// Block i goes to the writer as one block of `task`.
  void flush(SegmentWriter& writer, std::size_t task);

 private:
  static constexpr std::size_t block_size = block_reach / 4;

  struct Extent {
    std::size_t start;
    std::size_t rows;
  };

  Buffer bytes_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::vector<Extent> blocks_;
  std::uint32_t last_offset_ = 0;
};

/// Writes a segment from one thread.
class RecordWriter {
 public:
  explicit RecordWriter(SegmentSpace& space) : writer_(space.new_segment()) {}

  /// The copy may be changed until the next call.
  char* add(const char* record, RecordMode mode);
  SegmentPtr finish();

 private:
  std::unique_ptr<SegmentWriter> writer_;
  BlockBuffer buffer_;
};

}  // namespace bwchain
