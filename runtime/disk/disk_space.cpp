#include "runtime/disk/disk_space.h"

namespace bwchain {

class DiskSpace::Writer final : public SegmentWriter {
 public:
  explicit Writer(DiskSpace& space) : space_(space) {}

  void add_block(std::size_t task, std::string_view bytes, std::size_t rows) override {
    constexpr std::size_t most_in_memory = std::size_t{4} << 20;
    std::unique_lock lock(mutex_);
    size_ += bytes.size();
    if (size_ <= most_in_memory) {
      waiting_.push_back({task, std::string(bytes), rows});
      return;
    }
    if (!file_) {
      file_ = &space_.new_file();
      pass_on(*file_);
    }
    lock.unlock();
    file_->add_block(task, bytes, rows);
  }

  SegmentPtr finish() override {
    if (file_) return space_.folder_.open(file_->end_segment(), true);
    const std::unique_ptr<SegmentWriter> in_memory = MemorySpace().new_segment();
    pass_on(*in_memory);
    return in_memory->finish();
  }

 private:
  struct Waiting {
    std::size_t task;
    std::string bytes;
    std::size_t rows;
  };

  void pass_on(auto& writer) {
    for (Waiting& block : std::exchange(waiting_, {}))
      writer.add_block(block.task, std::exchange(block.bytes, {}), block.rows);
  }

  DiskSpace& space_;
  std::mutex mutex_;
  std::size_t size_ = 0;
  std::vector<Waiting> waiting_;
  SegmentFileWriter* file_ = nullptr;
};

DiskSpace::~DiskSpace() {
  std::error_code left_for_the_next_command;
  for (const auto& [file, writer] : files_) std::filesystem::remove(folder_.path_of(file), left_for_the_next_command);
}

std::unique_ptr<SegmentWriter> DiskSpace::new_segment() { return std::make_unique<Writer>(*this); }

SegmentFileWriter& DiskSpace::new_file() {
  const std::scoped_lock lock(mutex_);
  const std::uint64_t file = next_file_++;
  ensure(token_of(next_file_) == token_of(file));
  return *files_.emplace(file, std::make_unique<SegmentFileWriter>(folder_, file)).first->second;
}

std::size_t DiskSpace::make_durable(std::span<const Segment* const> segments) {
  SegmentFileWriter* shared = nullptr;
  std::size_t in_memory = 0;
  for (const Segment* segment : segments) {
    if (segment->block_count() == 0) continue;
    if (!segment->place()) {
      if (!shared) shared = &new_file();
      for (std::size_t block = 0; block < segment->block_count(); ++block)
        shared->add_block(0, segment->block(block), segment->rows_in(block));
      segment->set_place(shared->end_segment());
      in_memory += segment->byte_count();
    }
    const std::uint64_t file = segment->place()->file;
    if (files_.contains(file) && !std::ranges::contains(durable_, file)) durable_.push_back(file);
  }
  for (const std::uint64_t file : durable_) files_.at(file)->sync();
  if (!durable_.empty()) sync_folder(folder_.path());
  return in_memory;
}

}  // namespace bwchain
