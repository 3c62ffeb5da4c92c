#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace bwchain {

/// The text of a script. Spans point into it, so it stays where it is for as long as they live.
class SourceFile {
 public:
  struct Position {
    std::uint32_t line;    ///< From 1.
    std::uint32_t column;  ///< From 1, in characters.
  };

  /// `name` is what messages show; paths in the text are relative to `folder`.
  SourceFile(std::string name, std::filesystem::path folder, std::string text);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const std::string& name() const { return name_; }
  const std::filesystem::path& folder() const { return folder_; }
  std::string_view text() const { return text_; }

  /// The offset of the first line, which lies behind any byte order mark.
  std::uint32_t start() const { return line_starts_.front(); }

  Position position(std::uint32_t offset) const;

  /// Without its line end.
  std::string_view line(std::uint32_t number) const;

 private:
  std::string name_;
  std::filesystem::path folder_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
};

/// The bytes from `begin` up to `end`. A span with no file stands for something that no script spells out.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::string_view text() const { return file ? file->text().substr(begin, end - begin) : std::string_view(); }

  /// "sales.chain:12"
  std::string place() const;
};

}  // namespace bwchain
