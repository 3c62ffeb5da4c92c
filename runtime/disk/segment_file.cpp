#include "runtime/disk/segment_file.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <charconv>

#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

constexpr std::size_t block_alignment = 64;

struct DirectoryEntry {
  std::uint64_t offset;
  std::uint64_t size;
  std::uint64_t rows;
};

std::size_t pages_in(std::size_t bytes) { return (bytes + checked_page_size - 1) / checked_page_size; }

/// It covers the place too, so that sound bytes in a wrong place do not pass.
std::uint64_t checksum(std::string_view bytes, std::uint64_t file, std::uint64_t offset) {
  return key_hash(bytes) ^ key_hash({reinterpret_cast<const char*>(std::array{file, offset}.data()), 2 * sizeof file});
}

[[noreturn]] void refuse_damaged(const std::string& file, std::string_view how) {
  throw ProcessError("{} is damaged: {}. Restore the warehouse from a backup", file, how);
}

}  // namespace

/// The whole of a file. A small one is read, since a process may have only so many mappings.
class MappedFile {
 public:
  explicit MappedFile(const std::filesystem::path& path) {
    constexpr std::size_t small = std::size_t{32} << 10;
    const File file = File::open(path);
    name = file.name();
    if (file.size() <= small) {
      copy_ = allocate_buffer(file.size());
      bytes = {copy_.get(), file.read(0, copy_.get(), file.size())};
      return;
    }
    void* const start = mmap(nullptr, file.size(), PROT_READ, MAP_SHARED, file.descriptor(), 0);
    if (start == MAP_FAILED) throw ProcessError("cannot map {}: {}", name, std::generic_category().message(errno));
    bytes = {static_cast<const char*>(start), file.size()};
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() {
    if (!copy_) munmap(const_cast<char*>(bytes.begin()), bytes.size());
  }

  void release_pages() const {
    if (!copy_) madvise(const_cast<char*>(bytes.begin()), bytes.size(), MADV_DONTNEED);
  }

  std::string name;
  std::string_view bytes;

 private:
  Buffer copy_;
};

class StoredSegment final : public SegmentSource {
 public:
  StoredSegment(SegmentFolder& folder, const SegmentPlace& place, bool is_own)
      : folder_(folder), place_(place), is_own_(is_own) {}

  std::vector<Segment::Block> open() override {
    file_ = folder_.map(place_.file);
    const std::string_view bytes = file_->bytes;
    const std::size_t directory_size = place_.blocks * sizeof(DirectoryEntry);
    if (bytes.size() < place_.directory + directory_size) refuse_damaged(file_->name, "it has been cut short");
    const std::string_view directory = bytes.substr(place_.directory, directory_size);
    if (checksum(directory, place_.file, place_.directory) != place_.checksum)
      refuse_damaged(file_->name, "its list of blocks fails its checksum");

    std::vector<Segment::Block> blocks;
    blocks.reserve(place_.blocks);
    first_pages_.assign(1, 0);
    for (std::size_t i = 0; i < place_.blocks; ++i) {
      const auto entry = load<DirectoryEntry>(directory.begin() + i * sizeof(DirectoryEntry));
      blocks.push_back({bytes.begin() + entry.offset, entry.size, static_cast<std::uint32_t>(entry.rows)});
      first_pages_.push_back(first_pages_.back() + pages_in(entry.size));
    }
    checksums_ = directory.end();
    if (bytes.size() < place_.directory + directory_size + first_pages_.back() * sizeof(std::uint32_t))
      refuse_damaged(file_->name, "it has been cut short");
    if (is_own_) return blocks;

    // Each block has a flag for the whole of it, and then a bit for each page.
    const auto flags_of = [](const Segment::Block& block) { return 1 + (pages_in(block.size) + 7) / 8; };
    std::size_t count = 0;
    for (const Segment::Block& block : blocks) count += flags_of(block);
    flags_ = std::make_unique<std::atomic<std::uint8_t>[]>(count);
    count = 0;
    for (Segment::Block& block : blocks) block.checked = &flags_[std::exchange(count, count + flags_of(block))];
    return blocks;
  }

  void check(std::size_t number, const Segment::Block& block, std::size_t page) const override {
    const std::size_t start = page * checked_page_size;
    const std::uint64_t offset = block.data + start - file_->bytes.begin();
    const std::string_view bytes(block.data + start, std::min(checked_page_size, block.size - start));
    const auto stored = load<std::uint32_t>(checksums_ + (first_pages_[number] + page) * sizeof(std::uint32_t));
    if (static_cast<std::uint32_t>(checksum(bytes, place_.file, offset)) == stored) return;
    refuse_damaged(file_->name, fmt::format("the bytes from {} on fail their checksum", offset));
  }

  void note_read(std::size_t bytes) const override { folder_.note_read(bytes); }

 private:
  SegmentFolder& folder_;
  SegmentPlace place_;
  bool is_own_;
  std::shared_ptr<const MappedFile> file_;
  const char* checksums_ = nullptr;
  std::vector<std::size_t> first_pages_;
  std::unique_ptr<std::atomic<std::uint8_t>[]> flags_;
};

std::vector<std::uint64_t> SegmentFolder::list() const {
  constexpr int hexadecimal = 16;
  std::vector<std::uint64_t> files;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder_)) {
    const std::string name = entry.path().filename();
    std::uint64_t file = 0;
    std::from_chars(name.data(), name.data() + name.size(), file, hexadecimal);
    if (name == fmt::format("{:016x}.seg", file)) files.push_back(file);
  }
  return files;
}

SegmentPtr SegmentFolder::open(const SegmentPlace& place, bool is_own) {
  return std::make_shared<Segment>(place, std::make_unique<StoredSegment>(*this, place, is_own));
}

std::shared_ptr<const MappedFile> SegmentFolder::map(std::uint64_t file) {
  const std::scoped_lock lock(mutex_);
  if (std::has_single_bit(mapped_.size()))
    std::erase_if(mapped_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const MappedFile> mapped = mapped_[file].lock();
  if (!mapped) mapped_[file] = mapped = std::make_shared<MappedFile>(path_of(file));
  return mapped;
}

void SegmentFolder::note_read(std::size_t bytes) {
  if (read_since_release_.fetch_add(bytes) + bytes < most_resident_) return;
  read_since_release_ = 0;
  const std::scoped_lock lock(mutex_);
  for (const auto& [file, mapping] : mapped_) {
    if (const std::shared_ptr<const MappedFile> mapped = mapping.lock()) mapped->release_pages();
  }
}

SegmentFileWriter::SegmentFileWriter(const SegmentFolder& folder, std::uint64_t file)
    : file_(File::create(folder.path_of(file))), number_(file) {}

void SegmentFileWriter::add_block(std::size_t task, std::string_view bytes, std::size_t rows) {
  std::unique_lock lock(mutex_);
  Added block{task, end_, bytes.size(), rows};
  end_ += (bytes.size() + block_alignment - 1) / block_alignment * block_alignment;
  const std::uint64_t end = end_;
  lock.unlock();

  for (std::size_t start = 0; start < bytes.size(); start += checked_page_size) {
    block.checksums.push_back(
        static_cast<std::uint32_t>(checksum(bytes.substr(start, checked_page_size), number_, block.offset + start)));
  }
  file_.write(block.offset, bytes);
  // The disk works while the rest is computed, a stretch behind the writers, so that little is left for the sync.
  constexpr std::uint64_t stretch = std::uint64_t{8} << 20;
  if (end / stretch > block.offset / stretch && end >= 2 * stretch)
    file_.start_writing_back((end / stretch - 2) * stretch, stretch);
  lock.lock();
  added_.push_back(std::move(block));
}

SegmentPlace SegmentFileWriter::end_segment() {
  std::ranges::stable_sort(added_, {}, &Added::task);
  SegmentPlace place{.file = number_, .directory = end_ + buffer_slack, .blocks = added_.size()};
  std::string footer;
  for (const Added& block : added_) {
    const DirectoryEntry entry{block.offset, block.size, block.rows};
    footer.append(reinterpret_cast<const char*>(&entry), sizeof entry);
    place.rows += block.rows;
    place.bytes += block.size;
  }
  place.checksum = checksum(footer, number_, place.directory);
  for (const Added& block : added_)
    footer.append(reinterpret_cast<const char*>(block.checksums.data()),
                  block.checksums.size() * sizeof(std::uint32_t));
  file_.write(place.directory, footer);
  end_ = (place.directory + footer.size() + block_alignment - 1) / block_alignment * block_alignment;
  added_.clear();
  return place;
}

}  // namespace bwchain
