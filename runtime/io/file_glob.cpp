#include "runtime/io/file_glob.h"

#include <algorithm>
#include <compare>

#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;

void skip_character(std::string_view& text) {
  do {
    text.remove_prefix(1);
  } while (!text.empty() && (text.front() & 0xC0) == 0x80);
}

/// Not fnmatch, for which `?` is a byte or a character depending on the locale.
bool name_matches(std::string_view pattern, std::string_view name) {
  if (name.starts_with('.') && !pattern.starts_with('.')) return false;
  std::string_view after_star;
  std::string_view left_by_star;
  while (!name.empty()) {
    if (skip_prefix(pattern, "*")) {
      after_star = pattern;
      left_by_star = name;
    } else if (skip_prefix(pattern, "?")) {
      skip_character(name);
    } else if (pattern.starts_with(name.front())) {
      pattern.remove_prefix(1);
      name.remove_prefix(1);
    } else if (!left_by_star.empty()) {
      skip_character(left_by_star);
      pattern = after_star;
      name = left_by_star;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

void add_matches(const fs::path& folder, const std::string& pattern, std::vector<fs::path>& matches) {
  if (pattern.find_first_of("*?") == std::string::npos) return matches.push_back(folder / pattern);
  std::error_code error;
  const fs::path listed = folder.empty() ? "." : folder;
  for (fs::directory_iterator entry(listed, error), end; !error && entry != end; entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (name_matches(pattern, name.native())) matches.push_back(folder / name);
  }
  if (error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory) {
    throw ProcessError("cannot list the folder {}: {}", listed.string(), error.message());
  }
}

std::string_view take_number(std::string_view& text) {
  const std::string_view digits = take_digits(text);
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

std::strong_ordering natural_order(std::string_view left, std::string_view right) {
  while (!left.empty() && !right.empty()) {
    if (is_cell_digit(left.front()) && is_cell_digit(right.front())) {
      const std::string_view first = take_number(left);
      const std::string_view second = take_number(right);
      if (first != second) return std::pair(first.size(), first) <=> std::pair(second.size(), second);
    } else if (left.front() == right.front()) {
      left.remove_prefix(1);
      right.remove_prefix(1);
    } else {
      break;
    }
  }
  return left <=> right;
}

}  // namespace

std::vector<fs::path> matching_files(const fs::path& pattern) {
  std::vector<fs::path> paths(1);
  for (const fs::path& part : pattern) {
    std::vector<fs::path> longer;
    for (const fs::path& folder : paths) add_matches(folder, part.native(), longer);
    paths = std::move(longer);
  }
  std::erase_if(paths, [](const fs::path& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::status_known(status)) throw ProcessError("cannot read {}: {}", path.string(), error.message());
    return !fs::is_regular_file(status);
  });
  std::ranges::sort(paths, naturally_before, &fs::path::native);
  return paths;
}

bool naturally_before(std::string_view left, std::string_view right) {
  const std::strong_ordering order = natural_order(left, right);
  return std::is_eq(order) ? left < right : std::is_lt(order);
}

}  // namespace bwchain
