#include "runtime/io/file_faults.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <ranges>

#include "stdlib/primitives/outcome.h"

namespace bwchain {

std::string FileFaults::place(std::uint64_t line) const { return fmt::format("{}, {} {}", file_, unit_, line); }

void FileFaults::add(std::uint64_t line, std::string_view field, std::string_view cause) {
  const std::scoped_lock lock(mutex_);
  if (line > last_line_) return;
  messages_.emplace(line, fmt::format("{}{}{}: {}", place(line), field.empty() ? "" : ", field ", field, cause));
  // One more than are listed shows that the list is not complete.
  if (messages_.size() > most_listed + 1) messages_.erase(std::prev(messages_.end()));
  if (messages_.size() > most_listed) last_line_ = messages_.rbegin()->first;
}

void FileFaults::add_last(std::uint64_t line, std::string_view cause) {
  add(line, {}, cause);
  const std::scoped_lock lock(mutex_);
  last_line_ = std::min(last_line_, line);
  messages_.erase(messages_.upper_bound(last_line_), messages_.end());
}

bool FileFaults::is_open_at(std::uint64_t line) const {
  const std::scoped_lock lock(mutex_);
  return line <= last_line_;
}

void FileFaults::throw_if_any() const {
  const std::scoped_lock lock(mutex_);
  if (messages_.empty()) return;
  throw ProcessError("{}{}", fmt::join(messages_ | std::views::values | std::views::take(most_listed), "\n"),
                     messages_.size() > most_listed ? fmt::format("\nthese are the first {} faults", most_listed) : "");
}

}  // namespace bwchain
