#include "runtime/io/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <random>

#include "runtime/io/file_errors.h"

namespace bwchain {
namespace {

[[noreturn]] void refuse(const char* verb, const std::string& name, int code = errno) {
  throw SystemRefusal("cannot {} {}: {}", verb, name, std::generic_category().message(code));
}

}  // namespace

File File::open(const std::filesystem::path& path) {
  // Without O_NONBLOCK, opening a pipe would wait for its writer.
  File file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), path.string());
  struct stat status{};
  if (file.descriptor_ < 0 || ::fstat(file.descriptor_, &status) != 0) refuse("read", file.name_);
  if (!S_ISREG(status.st_mode)) throw ProcessError("cannot read {}: it is not a regular file", file.name_);
  file.size_ = status.st_size;
  return file;
}

File File::create(const std::filesystem::path& path) { return open_to_write(path, O_EXCL); }
File File::open_or_create(const std::filesystem::path& path) { return open_to_write(path, 0); }

File File::open_to_write(const std::filesystem::path& path, int flags) {
  File file(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | flags, DEFFILEMODE), path.string());
  if (file.descriptor_ < 0) refuse("write", file.name_);
  return file;
}

File File::scratch(std::string name) {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / "bwchain-XXXXXX";
  if (error) refuse("find the temporary folder (TMPDIR) to unpack", name, error.value());
  File file(::mkostemp(path.data(), O_CLOEXEC), std::move(name));
  if (file.descriptor_ < 0) refuse("write", path);
  ::unlink(path.c_str());
  return file;
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  name_.swap(other.name_);
  std::swap(size_, other.size_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

std::size_t File::read(std::uint64_t offset, char* to, std::size_t count) const {
  count = std::min(count, size_ - std::min(offset, size_));
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = ::pread(descriptor_, to + done, count - done, static_cast<off_t>(offset + done));
    if (got == 0) throw ProcessError("cannot read {}: it became shorter while it was read", name_);
    if (got < 0 && errno != EINTR) refuse("read", name_);
    done += std::max<ssize_t>(got, 0);
  }
  return count;
}

std::string File::read(std::uint64_t offset, std::size_t count) const {
  std::string bytes(std::min(count, size_), '\0');
  bytes.resize(read(offset, bytes.data(), bytes.size()));
  return bytes;
}

void File::append(std::string_view bytes) {
  write(size_, bytes);
  size_ += bytes.size();
}

void File::write(std::uint64_t offset, std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) refuse("write", name_);
    bytes.remove_prefix(written);
    offset += written;
  }
}

void File::start_writing_back(std::uint64_t offset, std::size_t count) const {
  ::sync_file_range(descriptor_, static_cast<off_t>(offset), static_cast<off_t>(count), SYNC_FILE_RANGE_WRITE);
}

void File::sync() const {
  if (::fdatasync(descriptor_) != 0) refuse("write", name_);
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::is_directory(folder, error)) return;
  const std::filesystem::path parent = std::filesystem::absolute(folder / "..").lexically_normal();
  if (!std::filesystem::exists(parent, error)) make_folder(parent);
  std::filesystem::create_directory(folder, error);
  if (error) refuse("make the folder", folder.string(), error.value());
  sync_folder(parent);
}

void sync_folder(const std::filesystem::path& folder) {
  const File file(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), folder.string());
  if (file.descriptor_ < 0 || ::fsync(file.descriptor_) != 0) refuse("write", file.name_);
}

void move_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  const std::filesystem::path folder = std::filesystem::absolute(to).parent_path();
  make_folder(folder);
  if (::rename(from.c_str(), to.c_str()) != 0) refuse("write", to.string());
  sync_folder(folder);
}

PendingFile::PendingFile(const std::filesystem::path& path, std::filesystem::path hidden_path)
    : path_(std::filesystem::absolute(path)), hidden_path_(std::move(hidden_path)), file_(-1, path.string()) {
  std::error_code error;
  if (std::filesystem::is_other(path_, error) || std::filesystem::is_directory(path_, error)) {
    throw ProcessError("cannot write {}: it is not a regular file", file_.name_);
  }
  std::random_device random;
  if (hidden_path_.empty())
    hidden_path_ = path_.parent_path() / fmt::format(".bwchain-{:08x}{:08x}.part", random(), random());
  make_folder(hidden_path_.parent_path());

  // A file that is replaced must not become readable by more people than before.
  struct stat replaced{};
  const mode_t mode = ::stat(path_.c_str(), &replaced) == 0 ? replaced.st_mode & ACCESSPERMS : DEFFILEMODE;
  file_.descriptor_ = ::open(hidden_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (file_.descriptor_ < 0) refuse("write", file_.name_);
}

PendingFile::~PendingFile() {
  if (!hidden_path_.empty()) ::unlink(hidden_path_.c_str());
}

void PendingFile::append(std::string_view bytes) {
  constexpr std::uint64_t stretch = std::uint64_t{2} << 20;
  const std::uint64_t before = file_.size() / stretch * stretch;
  file_.append(bytes);
  const std::uint64_t after = file_.size() / stretch * stretch;
  if (after > before) file_.start_writing_back(before, after - before);
}

void PendingFile::publish() {
  file_.sync();
  move_file(hidden_path_, path_);
  hidden_path_.clear();
}

void PendingFile::keep_hidden() {
  file_.sync();
  sync_folder(hidden_path_.parent_path());
  hidden_path_.clear();
}

}  // namespace bwchain
