#pragma once

#include "runtime/io/text_file.h"

namespace bwchain {

constexpr std::size_t max_json_record_size = std::size_t{16} << 20;

/// Finds where the values of a JSON file start and end, with only a block of it in memory. What is inside a value is
/// left to the parser. Its faults throw a `ProcessError` with the line.
class JsonCursor {
 public:
  static constexpr int end_of_file = -1;

  JsonCursor(const File& file, std::uint64_t offset, const Workers& workers)
      : file_(file), workers_(workers), block_offset_(offset) {}

  std::uint64_t offset() const { return block_offset_ + at_; }

  /// Moves past white space and gives the next byte.
  int peek();

  /// Moves past `c` if it is next.
  bool take(char c);
  void expect(char c);

  /// These move past what they name, and append it to `text` if that is given.
  void take_value(std::string* text);
  void take_line(std::string* text);

  [[noreturn]] void refuse_next(std::string_view expected);
  [[noreturn]] void refuse(std::uint64_t offset, std::string_view cause) const;

  /// Reads the file up to there.
  std::uint64_t line_at(std::uint64_t offset) const;

 private:
  bool has_bytes();

  /// `find_end` is given the blocks in turn, until it gives a place in one. False if the file ends first.
  template <typename FindEnd>
  bool take_until(std::string* text, FindEnd find_end);

  const File& file_;
  const Workers& workers_;
  std::string block_;
  std::uint64_t block_offset_;
  std::size_t at_ = 0;
};

}  // namespace bwchain
