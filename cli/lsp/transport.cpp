#include "cli/lsp/transport.h"

#include <fmt/core.h>

#include <charconv>
#include <ranges>
#include <stdexcept>

#include "cli/standard_input.h"
#include "compiler/source/characters.h"
#include "compiler/source/script_files.h"

namespace bwchain::cli::lsp {
namespace {

constexpr std::string_view line_end = "\r\n";
constexpr std::string_view header_end = "\r\n\r\n";
constexpr std::size_t longest_header = 8192;
/// JSON doubles a script's quotes and line ends.
constexpr std::size_t longest_content = 2 * longest_script;

std::size_t content_length(std::string_view header) {
  constexpr std::string_view field = "content-length:";
  for (const auto characters : std::views::split(header, line_end)) {
    std::string_view line(characters);
    if (!lower_case(line).starts_with(field)) continue;
    line.remove_prefix(std::min(line.find_first_not_of(' ', field.size()), line.size()));
    std::size_t length = 0;
    const auto [end, error] = std::from_chars(line.begin(), line.end(), length);
    if (error != std::errc() || end != line.end()) break;
    if (length > longest_content)
      throw std::runtime_error(fmt::format("a message may have {} MiB", longest_content >> 20));
    return length;
  }
  throw std::runtime_error("a message must start with a Content-Length header; `bwchain lsp` is for editors to run");
}

}  // namespace

std::optional<std::string> Transport::receive() {
  while (!input_.contains(header_end) && input_.size() <= longest_header) {
    if (!read_some_input(input_)) return std::nullopt;
  }
  const std::size_t header = input_.find(header_end);
  const std::size_t length = content_length(std::string_view(input_).substr(0, header > longest_header ? 0 : header));
  const std::size_t start = header + header_end.size();
  while (input_.size() < start + length) {
    if (!read_some_input(input_)) return std::nullopt;
  }
  std::string content = input_.substr(start, length);
  input_.erase(0, start + length);
  return content;
}

void Transport::send(std::string_view content) {
  fmt::print("Content-Length: {}{}{}", content.size(), header_end, content);
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
}

bool Transport::is_idle() const { return input_.empty() && !has_input(); }

}  // namespace bwchain::cli::lsp
