#include "runtime/storage/segment.h"

#include <algorithm>
#include <map>
#include <thread>
#include <utility>

#include "runtime/storage/slab.h"

namespace bwchain {
namespace {

class MemoryWriter final : public SegmentWriter {
 public:
  void add_block(std::size_t task, std::string_view bytes, std::size_t rows) override {
    char* const start = room_for(bytes.size());
    std::ranges::copy(bytes, start);
    const std::scoped_lock lock(mutex_);
    blocks_.emplace_back(task, Segment::Block{start, bytes.size(), static_cast<std::uint32_t>(rows)});
  }

  SegmentPtr finish() override {
    std::ranges::stable_sort(blocks_, {}, [](const auto& block) { return block.first; });
    std::vector<Segment::Block> blocks;
    blocks.reserve(blocks_.size());
    for (const auto& [task, block] : blocks_) blocks.push_back(block);
    return std::make_shared<Segment>(std::move(blocks), std::move(memory_));
  }

 private:
  /// Past its first blocks, a segment is cut from slabs. Each thread has its own, or two would clear one huge page.
  char* room_for(std::size_t size) {
    constexpr std::size_t small_segment = std::size_t{4} << 20;
    constexpr std::size_t largest_slab = std::size_t{32} << 20;
    constexpr std::size_t alignment = 64;
    size = (size + alignment - 1) / alignment * alignment;
    std::unique_lock lock(mutex_);
    size_ += size;
    if (size_ <= small_segment) return memory_.emplace_back(allocate_buffer(size)).get();
    Slab& slab = slabs_[std::this_thread::get_id()];
    if (size > slab.room()) {
      const std::size_t slab_size = std::max(size, std::min(size_, largest_slab));
      slab = Slab({memory_.emplace_back(allocate_buffer(slab_size)).get(), slab_size});
    }
    lock.unlock();
    return slab.take(size);
  }

  std::mutex mutex_;
  std::size_t size_ = 0;
  std::map<std::thread::id, Slab> slabs_;
  std::vector<std::pair<std::size_t, Segment::Block>> blocks_;
  std::vector<Buffer> memory_;
};

}  // namespace

Segment::Segment(std::vector<Block> blocks, std::vector<Buffer> memory)
    : place_{.blocks = blocks.size()}, memory_(std::move(memory)), is_open_(true), blocks_(std::move(blocks)) {
  for (const Block& block : blocks_) {
    place_.rows += block.rows;
    place_.bytes += block.size;
  }
}

Segment::Segment(const SegmentPlace& place, std::unique_ptr<SegmentSource> source)
    : place_(place), source_(std::move(source)), is_open_(false) {}

Segment::~Segment() = default;

void Segment::open() const {
  const std::scoped_lock lock(opening_);
  if (!is_open_) blocks_ = source_->open();
  is_open_ = true;
}

void Segment::check(std::size_t number, std::size_t offset, std::size_t size) const {
  const Block& block = blocks_[number];
  ensure(offset + size <= block.size);
  for (std::size_t page = offset / checked_page_size; page * checked_page_size < offset + size; ++page) {
    std::atomic<std::uint8_t>& bits = block.checked[1 + page / 8];
    const auto bit = static_cast<std::uint8_t>(1U << (page % 8));
    if (bits.load(std::memory_order_relaxed) & bit) continue;
    source_->check(number, block, page);
    bits.fetch_or(bit, std::memory_order_relaxed);
  }
  if (size == block.size) block.checked->store(1, std::memory_order_relaxed);
}

std::string_view Segment::block(std::size_t block) const {
  if (source_) source_->note_read(size_of(block));
  return {checked(block, 0, size_of(block)), size_of(block)};
}

std::span<const std::uint64_t> Segment::words(std::size_t block) const {
  return {reinterpret_cast<const std::uint64_t*>(checked(block, 0, size_of(block))),
          size_of(block) / sizeof(std::uint64_t)};
}

void SegmentWriter::add(std::size_t task, std::string_view records) {
  const char* start = records.begin();
  std::size_t rows = 0;
  for_each_record(records, [&](const char* record) {
    if (record - start >= block_reach) add_block(task, {std::exchange(start, record), record}, std::exchange(rows, 0));
    ++rows;
  });
  if (rows > 0) add_block(task, {start, records.end()}, rows);
}

std::unique_ptr<SegmentWriter> MemorySpace::new_segment() { return std::make_unique<MemoryWriter>(); }

char* BlockBuffer::add(std::string_view record) {
  if (size_ + record.size() > capacity_) [[unlikely]] {
    capacity_ = 2 * (size_ + record.size());
    const Buffer old = std::exchange(bytes_, allocate_buffer(capacity_));
    std::copy_n(old.get(), size_, bytes_.get());
  }
  if (blocks_.empty() || size_ - blocks_.back().start >= 2 * block_size) blocks_.push_back({size_, 0});
  ++blocks_.back().rows;
  last_offset_ = static_cast<std::uint32_t>(size_ - blocks_.back().start);
  return static_cast<char*>(
      std::memcpy(bytes_.get() + std::exchange(size_, size_ + record.size()), record.data(), record.size()));
}

void BlockBuffer::flush(SegmentWriter& writer, std::size_t task) {
  for (std::size_t i = 0; i < blocks_.size(); ++i) {
    const std::size_t end = i + 1 < blocks_.size() ? blocks_[i + 1].start : size_;
    writer.add_block(task, {bytes_.get() + blocks_[i].start, bytes_.get() + end}, blocks_[i].rows);
  }
  blocks_.clear();
  size_ = 0;
}

char* RecordWriter::add(const char* record, RecordMode mode) {
  if (buffer_.is_full()) buffer_.flush(*writer_, 0);
  char* const copy = buffer_.add(record_bytes(record));
  set_record_mode(copy, mode);
  return copy;
}

SegmentPtr RecordWriter::finish() {
  buffer_.flush(*writer_, 0);
  return writer_->finish();
}

}  // namespace bwchain
