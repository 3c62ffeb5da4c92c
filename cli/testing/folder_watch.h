#pragma once

#include <sys/stat.h>

#include <atomic>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <vector>

namespace bwchain::cli {

/// Notices when a file in or below some folders is made, changed or removed. It polls, which also works on network
/// drives and in containers.
class FolderWatch {
 public:
  /// It passes over the `outputs`, and the files that standard output and standard error go to.
  explicit FolderWatch(std::vector<std::filesystem::path> outputs) : outputs_(std::move(outputs)) {}

  /// Changes in these count from now on.
  void add(const std::set<std::filesystem::path>& folders);

  /// Gives the first file that has changed, once all are at rest. Nothing once `interrupted` is set.
  std::optional<std::filesystem::path> wait(const std::atomic<bool>& interrupted);

 private:
  /// Inode, size, and the second and nanosecond of the last change.
  using Stamps = std::map<std::filesystem::path, std::tuple<ino_t, off_t, time_t, long>>;

  Stamps look(const std::set<std::filesystem::path>& folders) const;

  std::vector<std::filesystem::path> outputs_;
  std::set<std::filesystem::path> folders_;
  Stamps known_;
};

}  // namespace bwchain::cli
