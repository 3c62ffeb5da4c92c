#include "runtime/disk/locks.h"

#include <fcntl.h>
#include <unistd.h>

#include <chrono>
#include <random>
#include <thread>

#include "stdlib/primitives/hash.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {
namespace {

// In the presence file, a reader shares the bytes from its generation on, and a writer has the byte of its token.
constexpr int token_bits = 43;
constexpr std::int64_t first_token_byte = std::int64_t{1} << 60;

constexpr std::size_t holder_size = 64;

/// Whether the range is free, or for `F_OFD_SETLK` has been taken.
bool lock(const File& file, int command, short type, std::int64_t start, std::int64_t length) {
  struct flock range{.l_type = type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
  if (fcntl(file.descriptor(), command, &range) == 0) return command == F_OFD_SETLK || range.l_type == F_UNLCK;
  if (errno == EAGAIN || errno == EACCES) return false;
  throw ProcessError("cannot lock {}: {}", file.name(), std::generic_category().message(errno));
}

File lock_file(const std::filesystem::path& folder, std::string_view object) {
  return File::open_or_create(folder / fmt::format("{:016x}", key_hash(object)));
}

}  // namespace

bool WriterLock::is_held(const std::filesystem::path& folder, std::string_view object) {
  return !lock(lock_file(folder, object), F_OFD_GETLK, F_WRLCK, 0, 1);
}

WriterLock::WriterLock(const std::filesystem::path& folder, std::string_view object, const Waiting& waiting)
    : file_(lock_file(folder, object)) {
  while (!lock(file_, F_OFD_SETLK, F_WRLCK, 0, 1)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    std::string holder(holder_size, ' ');
    const ssize_t size = pread(file_.descriptor(), holder.data(), holder.size(), 0);
    holder.resize(size > 0 ? holder.find_last_not_of(' ') + 1 : 0);
    waiting(holder.empty() ? "another process" : holder);
  }
  // Only a courtesy to those who wait, so a full disk need not stop the very rollback that would free it.
  const std::string holder = fmt::format("{:{}}", fmt::format("process {}", getpid()), holder_size);
  [[maybe_unused]] const ssize_t written = pwrite(file_.descriptor(), holder.data(), holder.size(), 0);
}

Presence::Presence(const std::filesystem::path& folder) : file_(File::open_or_create(folder / "presence")) {
  ensure(lock(file_, F_OFD_SETLK, F_RDLCK, 0, first_token_byte));
}

void Presence::read_from(std::int64_t generation) {
  if (generation > 0) lock(file_, F_OFD_SETLK, F_UNLCK, 0, generation);
}

void Presence::stop_reading() { read_from(first_token_byte); }

std::uint64_t Presence::take_token() {
  std::random_device random;
  std::uniform_int_distribution<std::int64_t> tokens(1, (std::int64_t{1} << token_bits) - 1);
  for (;;) {
    const std::int64_t token = tokens(random);
    if (lock(file_, F_OFD_SETLK, F_WRLCK, first_token_byte + token, 1)) return token;
  }
}

bool Presence::has_reader_before(std::int64_t generation) const {
  return generation > 0 && !lock(file_, F_OFD_GETLK, F_WRLCK, 0, generation);
}

bool Presence::is_in_use(std::uint64_t token) const {
  return !lock(file_, F_OFD_GETLK, F_WRLCK, first_token_byte + static_cast<std::int64_t>(token), 1);
}

}  // namespace bwchain
