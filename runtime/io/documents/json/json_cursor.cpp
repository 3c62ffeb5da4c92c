#include "runtime/io/documents/json/json_cursor.h"

#include <algorithm>
#include <array>

#include "runtime/io/documents/named_cells.h"

namespace bwchain {
namespace {

constexpr std::size_t block_size = 64 << 10;
constexpr std::size_t npos = std::string_view::npos;

constexpr auto is_structural = [] {
  std::array<bool, 256> marks{};
  for (const unsigned char c : std::string_view("\"\\{}[]")) marks[c] = true;
  return marks;
}();

/// Follows the quotes and brackets of a text, list or object.
struct Nesting {
  std::size_t depth = 0;
  bool is_in_text = false;
  std::size_t escaped = 0;  ///< Bytes to pass over at the start of the next block.

  std::size_t find_end(std::string_view block) {
    std::size_t at = std::exchange(escaped, 0);
    for (; at < block.size(); ++at) {
      const char c = block[at];
      if (!is_structural[static_cast<unsigned char>(c)]) continue;
      if (c == '"') {
        is_in_text = !is_in_text;
      } else if (c == '\\') {
        ++at;
      } else if (!is_in_text) {
        c == '{' || c == '[' ? ++depth : --depth;
      }
      if ((depth == 0 && !is_in_text) || depth > max_nesting) return std::min(at + 1, block.size());
    }
    escaped = at - block.size();
    return npos;
  }
};

}  // namespace

bool JsonCursor::has_bytes() {
  if (at_ < block_.size()) return true;
  workers_.stop_if_interrupted();
  block_offset_ += std::exchange(at_, 0);
  block_ = block_offset_ < file_.size() ? file_.read(block_offset_, block_size) : "";
  return !block_.empty();
}

int JsonCursor::peek() {
  for (; has_bytes(); ++at_) {
    const char c = block_[at_];
    if (c != ' ' && c != '\n' && c != '\r' && c != '\t') return static_cast<unsigned char>(c);
  }
  return end_of_file;
}

bool JsonCursor::take(char c) {
  if (peek() != c) return false;
  ++at_;
  return true;
}

void JsonCursor::expect(char c) {
  if (!take(c)) refuse_next(fmt::format("`{}`", c));
}

template <typename FindEnd>
bool JsonCursor::take_until(std::string* text, FindEnd find_end) {
  for (const std::uint64_t start = offset(); has_bytes();) {
    const std::string_view rest = std::string_view(block_).substr(at_);
    const std::size_t end = find_end(rest);
    at_ += std::min(end, rest.size());
    if (text && offset() - start > max_json_record_size) {
      refuse(start, fmt::format("the record takes more than {} MiB", max_json_record_size >> 20));
    }
    if (text) *text += rest.substr(0, end);
    if (end != npos) return true;
  }
  return false;
}

void JsonCursor::take_value(std::string* text) {
  const int first = peek();
  const std::uint64_t start = offset();
  if (first == '{' || first == '[' || first == '"') {
    Nesting nesting;
    if (!take_until(text, [&](std::string_view block) { return nesting.find_end(block); })) {
      refuse(start, "the value that starts here never ends; the file is cut off, or lacks a quote or bracket");
    }
    if (nesting.depth > 0) refuse(start, fmt::format("values are nested more than {} deep", max_nesting));
  } else if (first != end_of_file && std::string_view("-0123456789tfn").contains(static_cast<char>(first))) {
    take_until(text, [](std::string_view block) { return block.find_first_of(",]}[{\" \t\r\n"); });
  } else {
    refuse_next("a value");
  }
}

void JsonCursor::take_line(std::string* text) {
  const auto past_line_end = [](std::string_view block) {
    const std::size_t end = block.find('\n');
    return end == npos ? npos : end + 1;
  };
  take_until(text, past_line_end);
}

void JsonCursor::refuse_next(std::string_view expected) {
  if (peek() == end_of_file) refuse(offset(), fmt::format("the file is cut off where {} belongs", expected));
  constexpr std::size_t most_shown = 40;
  const std::string next = file_.read(offset(), 2 * most_shown);
  const std::string_view line = std::string_view(next).substr(0, next.find_first_of("\r\n"));
  const std::optional<BadBytes> bad = find_bad_bytes(line);
  if (bad && bad->offset <= most_shown) refuse(offset(), bad->cause);
  refuse(offset(), fmt::format("this is not JSON: {} stands where {} belongs", shown_cell(line, most_shown), expected));
}

void JsonCursor::refuse(std::uint64_t offset, std::string_view cause) const {
  throw ProcessError("{}, line {}: {}", file_.name(), line_at(offset), cause);
}

std::uint64_t JsonCursor::line_at(std::uint64_t offset) const {
  std::uint64_t line = 1;
  for (std::uint64_t at = 0; at < offset; at += block_size) {
    workers_.stop_if_interrupted();
    line += std::ranges::count(file_.read(at, std::min(block_size, offset - at)), '\n');
  }
  return line;
}

}  // namespace bwchain
