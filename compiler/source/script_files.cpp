#include "compiler/source/script_files.h"

#include <cerrno>
#include <fstream>
#include <sstream>

namespace bwchain {

std::expected<std::string, std::string> read_script(const std::filesystem::path& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::unexpected(error.message());
  if (size > longest_script)
    return std::unexpected("a script may have " + std::to_string(longest_script >> 20) + " MiB");
  const std::ifstream stream(path, std::ios::binary);
  if (!stream) return std::unexpected(std::generic_category().message(errno));
  std::ostringstream text;
  text << stream.rdbuf();
  return std::move(text).str();
}

}  // namespace bwchain
