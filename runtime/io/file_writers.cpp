#include "runtime/io/file_writers.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/statfs.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <thread>

#include "runtime/io/text_file.h"

namespace bwchain {
namespace {

/// A read lease is refused while anyone has the file open for writing. Only the file's owner may ask.
std::optional<bool> has_writer(const File& file) {
  // A writer that comes during the lease sends a signal, which must be one that does nothing.
  ::fcntl(file.descriptor(), F_SETSIG, SIGURG);
  if (::fcntl(file.descriptor(), F_SETLEASE, F_RDLCK) != 0) return errno == EAGAIN ? std::optional(true) : std::nullopt;
  ::fcntl(file.descriptor(), F_SETLEASE, F_UNLCK);
  return false;
}

/// NFS and SMB refuse every lease that their server has not granted, so there a refusal says nothing.
bool is_remote(const File& file) {
  struct statfs system{};
  constexpr std::array<std::int64_t, 3> remote{NFS_SUPER_MAGIC, 0xFF534D42, 0xFE534D42};
  return ::fstatfs(file.descriptor(), &system) != 0 || std::ranges::contains(remote, system.f_type);
}

/// In UTF-16 a zero follows the line end. Compressed data that is cut off shows by itself.
bool has_whole_last_line(const File& file) {
  using namespace std::string_view_literals;
  return is_compressed(file) || (file.size() > 0 && "\n\r\0\x1A"sv.contains(file.read(file.size() - 1, 1)));
}

}  // namespace

bool is_being_written(const std::filesystem::path& path, bool has_lines) {
  constexpr std::chrono::seconds quiet(1);
  const File file = File::open(path);
  const std::optional<bool> is_open = is_remote(file) ? std::nullopt : has_writer(file);
  const bool ends_well = !has_lines || has_whole_last_line(file);
  if (is_open && (*is_open || ends_well)) return *is_open;

  const std::filesystem::file_time_type modified = std::filesystem::last_write_time(path);
  const auto age = std::chrono::abs(std::chrono::file_clock::now() - modified);
  if (age < quiet) std::this_thread::sleep_for(quiet - age);
  return std::filesystem::last_write_time(path) != modified || std::filesystem::file_size(path) != file.size();
}

}  // namespace bwchain
