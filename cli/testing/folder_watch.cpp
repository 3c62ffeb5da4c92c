#include "cli/testing/folder_watch.h"

#include <unistd.h>

#include <algorithm>
#include <thread>

#include "runtime/disk/disk_warehouse.h"

namespace bwchain::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using std::chrono::steady_clock;

/// Hidden files, logs, and what editors keep beside a file.
bool is_passed_over(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.starts_with('#') || name.starts_with("~$") || name.ends_with('~') ||
         name.ends_with(".log");
}

using Identity = std::pair<dev_t, ino_t>;

std::set<Identity> identities_of_outputs(const std::vector<fs::path>& outputs) {
  std::set<Identity> identities;
  struct stat status{};
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (::fstat(stream, &status) == 0) identities.emplace(status.st_dev, status.st_ino);
  }
  for (const fs::path& output : outputs) {
    if (::stat(output.c_str(), &status) == 0) identities.emplace(status.st_dev, status.st_ino);
  }
  return identities;
}

}  // namespace

FolderWatch::Stamps FolderWatch::look(const std::set<fs::path>& folders) const {
  const std::set<Identity> outputs = identities_of_outputs(outputs_);
  Stamps stamps;
  std::set<fs::path> listed;
  for (std::vector<fs::path> waiting(folders.begin(), folders.end()); !waiting.empty();) {
    const fs::path folder = std::move(waiting.back());
    waiting.pop_back();
    if (!listed.insert(folder).second) continue;
    // A folder that vanishes or cannot be read has no files.
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator(); entry.increment(error)) {
      struct stat status{};
      if (is_passed_over(entry->path()) || ::stat(entry->path().c_str(), &status) != 0) continue;
      if (S_ISREG(status.st_mode) && !outputs.contains({status.st_dev, status.st_ino})) {
        stamps[entry->path()] = {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
      } else if (S_ISDIR(status.st_mode) && !entry->is_symlink(error) && !DiskWarehouse::exists(entry->path())) {
        waiting.push_back(entry->path());
      }
    }
  }
  return stamps;
}

void FolderWatch::add(const std::set<fs::path>& folders) {
  std::set<fs::path> added;
  for (const fs::path& folder : folders) {
    const fs::path path = (fs::absolute(folder) / "").lexically_normal().parent_path();
    if (folders_.insert(path).second) added.insert(path);
  }
  known_.merge(look(added));
}

std::optional<fs::path> FolderWatch::wait(const std::atomic<bool>& interrupted) {
  for (Stamps last = known_;;) {
    const auto start = steady_clock::now();
    Stamps seen = look(folders_);
    if (seen == last && seen != known_) {
      const auto [now, before] = std::ranges::mismatch(seen, known_);
      const bool is_removed = now == seen.end() || (before != known_.end() && before->first < now->first);
      fs::path changed = (is_removed ? before : now)->first;
      known_ = std::move(seen);
      return changed;
    }
    last = std::move(seen);
    // A crowded folder is looked at less often.
    const auto next_look = start + 10 * (steady_clock::now() - start);
    do {
      std::this_thread::sleep_for(50ms);
      if (interrupted) return std::nullopt;
    } while (steady_clock::now() < next_look);
  }
}

}  // namespace bwchain::cli
