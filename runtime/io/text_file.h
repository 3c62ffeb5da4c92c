#pragma once

#include <optional>

#include "runtime/io/file.h"
#include "runtime/table/parallel.h"

namespace bwchain {

/// A compressed file may unpack to this many times its size, or to `always_unpacked_size` if that is more.
constexpr std::uint64_t max_expansion = 250;
constexpr std::uint64_t always_unpacked_size = std::uint64_t{256} << 20;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// Bytes that should be UTF-8; see `find_bad_bytes`.
struct TextFile {
  File file;
  std::uint64_t start = 0;  ///< Past a byte-order mark.
};

bool is_compressed(const File& file);

/// A gzip or zstd file, and one in another encoding, is first turned into a scratch file. A byte-order mark goes before
/// `encoding`, which must be a known one.
TextFile open_text_file(const std::filesystem::path& path, const std::string& encoding, const Workers& workers);
/// The same for an open file, perhaps with a limit of its own on what it unpacks to.
TextFile as_text(File file, const std::string& encoding, std::optional<std::uint64_t> most_unpacked,
                 const Workers& workers);

struct BadBytes {
  std::size_t offset;
  std::string cause;
};

/// The first place where `text` is not UTF-8 or has a zero byte.
std::optional<BadBytes> find_bad_bytes(std::string_view text);

}  // namespace bwchain
