#pragma once

#include <condition_variable>
#include <set>
#include <thread>

#include "runtime/serve/scheduler.h"
#include "runtime/serve/server_log.h"

namespace bwchain {

/// Looks at the files that match some globs, on a thread of its own, since a folder or a file may keep it waiting.
/// It polls, which also works on network drives. A file is complete if it is as at the look before and has no writer.
class FileWatch {
 public:
  explicit FileWatch(ServerLog& log);

  void watch_only(std::set<std::filesystem::path> globs);
  SeenFiles files(const std::filesystem::path& glob);

 private:
  void keep_looking(const std::stop_token& stop);

  ServerLog& log_;
  std::mutex mutex_;
  std::condition_variable_any has_changed_;
  std::set<std::filesystem::path> globs_;
  std::map<std::filesystem::path, SeenFiles> seen_;
  std::jthread thread_;
};

}  // namespace bwchain
