#include "stdlib/primitives/pattern.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "stdlib/primitives/text_edit.h"

namespace bwchain {
namespace {

/// Valid until the thread's next call.
Outcome<const RE2*> compiled(std::string_view pattern, Choice choice = Choice::first) {
  constexpr std::size_t most_kept = 32;
  thread_local std::vector<std::unique_ptr<RE2>> oldest_first;
  const bool is_longest = choice == Choice::longest;
  auto found = std::ranges::find_if(oldest_first, [&](const auto& kept) {
    return kept->pattern() == pattern && kept->options().longest_match() == is_longest;
  });
  if (found == oldest_first.end()) {
    if (oldest_first.size() == most_kept) oldest_first.erase(oldest_first.begin());
    RE2::Options options(RE2::Quiet);
    options.set_longest_match(is_longest);
    found = oldest_first.insert(oldest_first.end(), std::make_unique<RE2>(pattern, options));
  }
  const RE2& regex = **found;
  if (!regex.ok()) return fault("`{}` is not a regular expression: {}", pattern, regex.error());
  return &regex;
}

}  // namespace

Outcome<bool> matches(std::string_view text, std::string_view pattern) {
  return compiled(pattern).transform(
      [&](const RE2* regex) { return regex->Match(text, 0, text.size(), RE2::UNANCHORED, nullptr, 0); });
}

Outcome<std::string_view> regex_extract(std::string_view text, std::string_view pattern) {
  return compiled(pattern).transform([&](const RE2* regex) {
    const int wanted = std::min(regex->NumberOfCapturingGroups(), 1);
    std::array<absl::string_view, 2> groups;
    const bool found = regex->Match(text, 0, text.size(), RE2::UNANCHORED, groups.data(), wanted + 1);
    return found && !groups[wanted].empty() ? std::string_view(groups[wanted]) : text.substr(0, 0);
  });
}

Outcome<std::optional<Match>> find_match(std::string_view text, std::string_view pattern, std::size_t from,
                                         Choice choice) {
  return compiled(pattern, choice).transform([&](const RE2* regex) -> std::optional<Match> {
    std::array<absl::string_view, Match().size()> groups;
    const int wanted = std::min<int>(regex->NumberOfCapturingGroups() + 1, groups.size());
    if (!regex->Match(text, from, text.size(), RE2::UNANCHORED, groups.data(), wanted)) return std::nullopt;
    Match match;
    std::ranges::copy(groups, match.begin());
    return match;
  });
}

std::string as_pattern(std::string_view text) { return RE2::QuoteMeta(text); }

Outcome<std::string_view> regex_replace(Arena& arena, std::string_view text, std::string_view pattern,
                                        std::string_view replacement) {
  return compiled(pattern).and_then([&](const RE2* regex) -> Outcome<std::string_view> {
    if (std::string reason; !regex->CheckRewriteString(replacement, &reason)) {
      return fault("`{}` cannot replace `{}`: {}", replacement, pattern, reason);
    }
    std::string edited(text);
    if (RE2::GlobalReplace(&edited, *regex, replacement) == 0) return text;
    return check_text_size(edited.size()).transform([&] { return arena.copy(edited); });
  });
}

}  // namespace bwchain
