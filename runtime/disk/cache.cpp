#include "runtime/disk/cache.h"

#include <span>

#include "runtime/io/file.h"
#include "stdlib/primitives/hash.h"
#include "stdlib/primitives/outcome.h"

namespace bwchain {
namespace {

using Numbers = std::vector<std::uint64_t>;

struct Header {
  std::uint64_t version;
  std::uint64_t count;
  std::uint64_t checksum;
};

std::string_view bytes_of(std::span<const std::uint64_t> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

std::optional<Numbers> recall(const std::filesystem::path& path, std::uint64_t version) try {
  const File file = File::open(path);
  Header header{};
  file.read(0, reinterpret_cast<char*>(&header), sizeof header);
  if (header.version != version || header.count > file.size() / sizeof(std::uint64_t)) return std::nullopt;
  Numbers numbers(header.count);
  file.read(sizeof header, reinterpret_cast<char*>(numbers.data()), bytes_of(numbers).size());
  if ((key_hash(bytes_of(numbers)) ^ version) != header.checksum) return std::nullopt;
  return numbers;
} catch (const ProcessError&) {
  return std::nullopt;
}

bool remember(const std::filesystem::path& path, std::uint64_t version, const Numbers& numbers) try {
  std::error_code ignored;
  std::filesystem::create_directory(path.parent_path(), ignored);
  std::filesystem::remove(path, ignored);
  const Header header{version, numbers.size(), key_hash(bytes_of(numbers)) ^ version};
  File file = File::create(path);
  file.append({reinterpret_cast<const char*>(&header), sizeof header});
  file.append(bytes_of(numbers));
  return true;
} catch (const ProcessError&) {
  return false;
}

}  // namespace

Numbers cached(const std::filesystem::path& file, std::uint64_t version, const std::function<Numbers()>& make) {
  if (std::optional<Numbers> known = recall(file, version)) return std::move(*known);
  Numbers numbers = make();
  remember(file, version, numbers);
  return numbers;
}

}  // namespace bwchain
