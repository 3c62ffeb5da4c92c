#include "runtime/io/parquet/module/module.h"

#include <algorithm>
#include <cstring>

namespace bwchain {
namespace {

class ProgramPool final : public arrow::MemoryPool {
 public:
  /// Where a block starts is noted just before its aligned part.
  arrow::Status Allocate(std::int64_t size, std::int64_t alignment, std::uint8_t** out) override {
    constexpr std::int64_t largest = std::int64_t{1} << 30;
    if (size < 0 || size > largest) throw UnsupportedParquet("a page or a batch of its values takes more than 1 GiB");
    std::size_t room = size + alignment;
    void* const block = ::operator new(sizeof block + room);
    void* start = static_cast<char*>(block) + sizeof block;
    *out = static_cast<std::uint8_t*>(std::align(alignment, size, start, room));
    std::memcpy(*out - sizeof block, static_cast<const void*>(&block), sizeof block);
    return arrow::Status::OK();
  }

  arrow::Status Reallocate(std::int64_t old_size, std::int64_t size, std::int64_t alignment,
                           std::uint8_t** buffer) override {
    if (size <= old_size && size >= old_size / 2) return arrow::Status::OK();
    std::uint8_t* moved = nullptr;
    ARROW_RETURN_NOT_OK(Allocate(size, alignment, &moved));
    std::memcpy(moved, *buffer, std::min(old_size, size));
    Free(std::exchange(*buffer, moved), old_size, alignment);
    return arrow::Status::OK();
  }

  void Free(std::uint8_t* buffer, std::int64_t /*size*/, std::int64_t /*alignment*/) override {
    void* block = nullptr;
    std::memcpy(static_cast<void*>(&block), buffer - sizeof block, sizeof block);
    ::operator delete(block);
  }

  // It keeps no statistics.
  std::int64_t bytes_allocated() const override { return 0; }
  std::int64_t total_bytes_allocated() const override { return 0; }
  std::int64_t num_allocations() const override { return 0; }
  std::string backend_name() const override { return "bwchain"; }
};

}  // namespace

arrow::MemoryPool* program_pool() {
  static ProgramPool pool;
  return &pool;
}

void check(const arrow::Status& status) {
  if (status.ok()) return;
  if (status.IsOutOfMemory()) throw std::bad_alloc();
  if (status.IsNotImplemented()) throw UnsupportedParquet(status.message());
  throw std::runtime_error(status.message());
}

extern "C" [[gnu::visibility("default")]] const ParquetCodec bwchain_parquet_codec{open_parquet, create_parquet};

}  // namespace bwchain
