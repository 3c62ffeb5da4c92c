#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "compiler/program/record.h"
#include "runtime/table/record_sink.h"

namespace bwchain {

/// A record starts within this many bytes of its block's start.
constexpr std::uint32_t block_reach = 1U << 20;

/// Immutable blocks of records, or of an index. It is all that a store keeps its rows in; any thread may read it.
class Segment {
 public:
  struct Block {
    const char* data = nullptr;
    std::size_t size = 0;
    std::uint32_t rows = 0;
  };

  Segment(std::vector<Block> blocks, std::vector<Buffer> memory);

  std::size_t block_count() const { return blocks_.size(); }
  std::size_t rows_in(std::size_t block) const { return blocks_[block].rows; }
  std::size_t size_of(std::size_t block) const { return blocks_[block].size; }
  std::size_t row_count() const { return row_count_; }

  std::string_view block(std::size_t block) const { return {blocks_[block].data, blocks_[block].size}; }
  /// A block of 64-bit numbers.
  std::span<const std::uint64_t> words(std::size_t index) const {
    const std::string_view bytes = block(index);
    return {reinterpret_cast<const std::uint64_t*>(bytes.data()), bytes.size() / sizeof(std::uint64_t)};
  }
  std::uint64_t word(std::size_t block, std::size_t index) const {
    return load<std::uint64_t>(blocks_[block].data + index * sizeof(std::uint64_t));
  }
  const char* record(std::size_t block, std::size_t offset) const { return blocks_[block].data + offset; }

  void prefetch(std::size_t block, std::size_t offset) const { __builtin_prefetch(blocks_[block].data + offset); }

 private:
  std::vector<Block> blocks_;
  std::vector<Buffer> memory_;
  std::size_t row_count_ = 0;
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
