#include "compiler/source/script_files.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>

namespace bwchain {

namespace fs = std::filesystem;

std::string too_long_script() { return "a script may have " + std::to_string(longest_script >> 20) + " MiB"; }

std::expected<std::string, std::string> read_script(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::unexpected(error.message());
  if (size > longest_script) return std::unexpected(too_long_script());
  const std::ifstream stream(path, std::ios::binary);
  if (!stream) return std::unexpected(std::generic_category().message(errno));
  std::ostringstream text;
  text << stream.rdbuf();
  return std::move(text).str();
}

std::vector<fs::path> scripts_in(const fs::path& path) {
  if (!fs::is_directory(path)) return {path};
  std::vector<fs::path> scripts;
  for (auto entry = fs::recursive_directory_iterator(path); entry != fs::recursive_directory_iterator(); ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->path().extension() == ".chain") {
      scripts.push_back(entry->path().lexically_normal());
    }
  }
  std::ranges::sort(scripts);
  return scripts;
}

}  // namespace bwchain
