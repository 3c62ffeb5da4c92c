#include "runtime/serve/file_watch.h"

#include <sys/stat.h>

#include "runtime/io/file_glob.h"
#include "runtime/io/file_writers.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

bool has_no_writer(const fs::path& path) {
  try {
    return !is_being_written(path, true);
  } catch (const std::exception&) {
    // If it is there and cannot be read, the chain is the one to say so.
    return fs::exists(path);
  }
}

SeenFiles look_at(const fs::path& glob, const SeenFiles& before) {
  std::map<std::uint64_t, bool> was_complete;
  if (before) {
    for (const SeenFile& file : *before) was_complete[file.stamp] = file.is_complete;
  }
  std::vector<SeenFile> files;
  for (const fs::path& path : matching_files(glob)) {
    struct stat status{};
    if (::stat(path.c_str(), &status) != 0) continue;
    const std::uint64_t stamp = key_hash(
        fmt::format("{} {} {} {}", path.native(), status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec));
    const auto earlier = was_complete.find(stamp);
    files.push_back(
        {path.filename(), stamp, earlier != was_complete.end() && (earlier->second || has_no_writer(path))});
  }
  return before && *before == files ? before : std::make_shared<const std::vector<SeenFile>>(std::move(files));
}

}  // namespace

FileWatch::FileWatch(ServerLog& log)
    : log_(log), thread_([this](const std::stop_token& stop) { keep_looking(stop); }) {}

void FileWatch::watch_only(std::set<fs::path> globs) {
  const std::scoped_lock lock(mutex_);
  globs_ = std::move(globs);
  has_changed_.notify_one();
}

SeenFiles FileWatch::files(const fs::path& glob) {
  const std::scoped_lock lock(mutex_);
  const auto found = seen_.find(glob);
  return found == seen_.end() ? nullptr : found->second;
}

void FileWatch::keep_looking(const std::stop_token& stop) {
  std::map<fs::path, std::string> problems;
  std::unique_lock lock(mutex_);
  while (has_changed_.wait(lock, stop, [&] { return !globs_.empty(); }) && !stop.stop_requested()) {
    std::erase_if(seen_, [&](const auto& entry) { return !globs_.contains(entry.first); });
    std::size_t file_count = 0;
    for (const fs::path& glob : std::set(globs_)) {
      SeenFiles files = seen_[glob];
      lock.unlock();
      try {
        files = look_at(glob, files);
        file_count += files->size();
        problems.erase(glob);
      } catch (const std::exception& error) {
        if (std::exchange(problems[glob], error.what()) != error.what()) log_.warning(error.what());
      }
      lock.lock();
      seen_[glob] = files;
    }
    // A crowded folder is looked at less often.
    has_changed_.wait_for(lock, stop, 500ms + file_count * 500us, [] { return false; });
  }
}

}  // namespace bwchain
