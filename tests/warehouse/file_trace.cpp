// A library for LD_PRELOAD that records what a program does to the files under one folder, and can make it fail.
//
//   TRACE_FOLDER      the folder, as a canonical path; everything else passes through untouched
//   TRACE_FILE        gets a line `kind TAB path TAB number TAB size` for each operation, followed by `size` bytes
//   TRACE_FAIL_FIRST  the first of the writes and syncs that fail, counting from 1
//   TRACE_FAIL_LAST   the last of them
//   TRACE_FAIL_ERRNO  how they fail
//
// simulated_disk.py reads the trace.

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace {

namespace fs = std::filesystem;

/// A path relative to the traced folder, or nothing for one outside it.
using Name = std::optional<std::string>;

const char* setting(const char* name) {
  const char* const value = std::getenv(name);
  return value ? value : "";
}

long number_setting(const char* name) { return std::strtol(setting(name), nullptr, 10); }

Name name_of(const fs::path& path) {
  const fs::path relative = path.lexically_relative(setting("TRACE_FOLDER"));
  if (relative.empty() || *relative.begin() == "..") return std::nullopt;
  return relative.string();
}

fs::path link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

Name name_of(int descriptor) {
  std::error_code error;
  const fs::path path = fs::read_symlink(link_to(descriptor), error);
  return path.native().ends_with(" (deleted)") ? std::nullopt : name_of(path);
}

Name name_of(int folder, const char* path) {
  std::error_code error;
  return name_of(fs::weakly_canonical((folder == AT_FDCWD ? fs::path(".") : link_to(folder)) / path, error));
}

/// Held from an operation until it is recorded, so that the trace has the order that the kernel saw.
std::mutex order;

void record(std::string_view kind, const std::string& name, long number = 0, std::string_view bytes = {}) {
  static const long trace =
      syscall(SYS_openat, AT_FDCWD, setting("TRACE_FILE"), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  std::string entry(kind);
  entry += '\t' + name + '\t' + std::to_string(number) + '\t' + std::to_string(bytes.size()) + '\n';
  entry += bytes;
  if (syscall(SYS_write, trace, entry.data(), entry.size()) != std::ssize(entry)) std::abort();
}

/// Counts a write or sync, and sets `errno` if it is one of those that fail.
bool is_made_to_fail(std::string_view kind, const std::string& name) {
  static long count = 0;
  ++count;
  if (count < number_setting("TRACE_FAIL_FIRST") || count > number_setting("TRACE_FAIL_LAST")) return false;
  record("failed", name, 0, kind);
  errno = static_cast<int>(number_setting("TRACE_FAIL_ERRNO"));
  return true;
}

template <typename... Arguments>
int traced(std::string_view kind, const Name& name, long number, std::string_view bytes, long call,
           Arguments... arguments) {
  if (!name) return static_cast<int>(syscall(call, arguments...));
  const std::scoped_lock lock(order);
  if (kind == "sync" && is_made_to_fail(kind, *name)) return -1;
  const long result = syscall(call, arguments...);
  if (result >= 0) record(kind, *name, number, bytes);
  return static_cast<int>(result);
}

int open_file(int folder, const char* path, int flags, va_list rest) {
  const mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
  const Name name = flags & (O_CREAT | O_TRUNC) ? name_of(folder, path) : std::nullopt;
  return traced(flags & O_TRUNC ? "create_empty" : "create", name, 0, {}, SYS_openat, folder, path, flags, mode);
}

ssize_t write_file(int descriptor, const void* bytes, size_t size, std::optional<off_t> offset) {
  const auto call = [&] {
    return syscall(offset ? SYS_pwrite64 : SYS_write, descriptor, bytes, size, offset.value_or(0));
  };
  const Name name = name_of(descriptor);
  if (!name) return call();
  const std::scoped_lock lock(order);
  if (is_made_to_fail("write", *name)) return -1;
  const ssize_t written = call();
  if (written > 0) {
    record("write", *name, offset ? *offset : lseek(descriptor, 0, SEEK_CUR) - written,
           {static_cast<const char*>(bytes), static_cast<size_t>(written)});
  }
  return written;
}

}  // namespace

extern "C" {

int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int descriptor = open_file(AT_FDCWD, path, flags, rest);
  va_end(rest);
  return descriptor;
}

int openat(int folder, const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const int descriptor = open_file(folder, path, flags, rest);
  va_end(rest);
  return descriptor;
}

int creat(const char* path, mode_t mode) { return open(path, O_WRONLY | O_CREAT | O_TRUNC, mode); }

ssize_t write(int descriptor, const void* bytes, size_t size) { return write_file(descriptor, bytes, size, {}); }

ssize_t pwrite(int descriptor, const void* bytes, size_t size, off_t offset) {
  return write_file(descriptor, bytes, size, offset);
}

int truncate(const char* path, off_t size) noexcept {
  return traced("truncate", name_of(AT_FDCWD, path), size, {}, SYS_truncate, path, size);
}

int ftruncate(int descriptor, off_t size) noexcept {
  return traced("truncate", name_of(descriptor), size, {}, SYS_ftruncate, descriptor, size);
}

int fsync(int descriptor) { return traced("sync", name_of(descriptor), 0, {}, SYS_fsync, descriptor); }

int fdatasync(int descriptor) { return traced("sync", name_of(descriptor), 0, {}, SYS_fdatasync, descriptor); }

int renameat2(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) noexcept {
  return traced("rename", name_of(from_folder, from), 0, name_of(to_folder, to).value_or(""), SYS_renameat2,
                from_folder, from, to_folder, to, flags);
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) noexcept {
  return renameat2(from_folder, from, to_folder, to, 0);
}

int rename(const char* from, const char* to) noexcept { return renameat(AT_FDCWD, from, AT_FDCWD, to); }

int unlinkat(int folder, const char* path, int flags) noexcept {
  return traced("unlink", name_of(folder, path), 0, {}, SYS_unlinkat, folder, path, flags);
}

int unlink(const char* path) noexcept { return unlinkat(AT_FDCWD, path, 0); }

int rmdir(const char* path) noexcept { return unlinkat(AT_FDCWD, path, AT_REMOVEDIR); }

int remove(const char* path) noexcept {
  const int result = unlink(path);
  return result != 0 && errno == EISDIR ? rmdir(path) : result;
}

int mkdirat(int folder, const char* path, mode_t mode) noexcept {
  return traced("mkdir", name_of(folder, path), 0, {}, SYS_mkdirat, folder, path, mode);
}

int mkdir(const char* path, mode_t mode) noexcept { return mkdirat(AT_FDCWD, path, mode); }

static_assert(sizeof(off_t) == sizeof(off64_t));
[[gnu::alias("open")]] int open64(const char* path, int flags, ...);
[[gnu::alias("openat")]] int openat64(int folder, const char* path, int flags, ...);
[[gnu::alias("creat")]] int creat64(const char* path, mode_t mode);
[[gnu::alias("pwrite")]] ssize_t pwrite64(int descriptor, const void* bytes, size_t size, off64_t offset);
[[gnu::alias("truncate")]] int truncate64(const char* path, off64_t size) noexcept;
[[gnu::alias("ftruncate")]] int ftruncate64(int descriptor, off64_t size) noexcept;
}
