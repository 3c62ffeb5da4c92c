#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace bwchain {

/// An open file. Every failure throws a `ProcessError` that names it. Any number of threads may read at once.
class File {
 public:
  static File open(const std::filesystem::path& path);

  /// For writing. The first refuses a file that is there.
  static File create(const std::filesystem::path& path);
  static File open_or_create(const std::filesystem::path& path);

  /// An empty file in the temporary folder that is gone once it is closed. Messages call it `name`.
  static File scratch(std::string name);

  File(File&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)), name_(std::move(other.name_)), size_(other.size_) {}
  File& operator=(File&& other) noexcept;
  ~File();

  const std::string& name() const { return name_; }

  /// As it was when opened, plus what was appended here.
  std::uint64_t size() const { return size_; }

  /// Reads `count` bytes, or up to `size()`, and returns how many that were.
  std::size_t read(std::uint64_t offset, char* to, std::size_t count) const;
  std::string read(std::uint64_t offset, std::size_t count) const;

  void append(std::string_view bytes);
  /// Any number of threads may write at once. It does not change `size()`.
  void write(std::uint64_t offset, std::string_view bytes) const;

  /// A hint that these bytes are final.
  void start_writing_back(std::uint64_t offset, std::size_t count) const;
  void sync() const;

  int descriptor() const { return descriptor_; }

 private:
  friend class PendingFile;
  friend void sync_folder(const std::filesystem::path& folder);

  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

  static File open_to_write(const std::filesystem::path& path, int flags);

  int descriptor_;
  std::string name_;
  std::uint64_t size_ = 0;
};

void make_folder(const std::filesystem::path& folder);
/// Makes the names in a folder survive a power cut.
void sync_folder(const std::filesystem::path& folder);

/// Replaces `to`, and survives a crash once it has returned.
void move_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// A file that is written under a hidden name, and takes the place of `path` when it is published or else vanishes.
class PendingFile {
 public:
  /// Makes the folder if need be.
  explicit PendingFile(const std::filesystem::path& path, std::filesystem::path hidden_path = {});
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  const std::string& name() const { return file_.name(); }
  void append(std::string_view bytes);

  /// These survive a crash once they have returned. The second leaves the file under its hidden name.
  void publish();
  void keep_hidden();

 private:
  std::filesystem::path path_;
  std::filesystem::path hidden_path_;
  File file_;
};

}  // namespace bwchain
