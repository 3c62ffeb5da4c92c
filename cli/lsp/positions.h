#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

/// How the protocol names files and places in them.
namespace bwchain::cli::lsp {

/// Both count from 0, and the second counts UTF-16 code units.
struct Position {
  std::size_t line = 0;
  std::size_t character = 0;
};

/// The lines of a text, which must outlive it. To the protocol, a CR alone ends one too.
class Lines {
 public:
  /// The first line starts at `start`.
  explicit Lines(std::string_view text, std::size_t start = 0);

  Position position(std::size_t offset) const;
  /// A position beyond its line or the text stands for their end.
  std::size_t offset(Position position) const;

 private:
  std::string_view text_;
  std::vector<std::size_t> starts_;
};

/// Nothing unless it is a `file:` URI.
std::optional<std::filesystem::path> path_of(std::string_view uri);
std::string uri_of(const std::filesystem::path& path);

}  // namespace bwchain::cli::lsp
