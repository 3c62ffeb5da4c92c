#include "stdlib/primitives/abap_text.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "stdlib/primitives/abap_pattern.h"
#include "stdlib/primitives/pattern.h"
#include "stdlib/primitives/text.h"
#include "stdlib/primitives/text_edit.h"
#include "stdlib/primitives/unicode.h"

namespace bwchain::abap {
namespace {

std::int64_t length_of(Text text) { return static_cast<std::int64_t>(character_count(text)); }
Text from(Text text, std::int64_t offset) { return text.substr(first_characters(text, offset).size()); }

Outcome<void> check_range(std::int64_t length, std::int64_t offset, std::int64_t count) {
  if (offset >= 0 && count >= 0 && offset <= length - count) return {};
  return fault("offset {} and length {} lie outside a text of length {} (CX_SY_RANGE_OUT_OF_BOUNDS)", offset, count,
               length);
}

std::int64_t first_where(Text text, Text characters, bool is_among) {
  for (std::int64_t offset = 0; !text.empty(); ++offset) {
    const Text character = take_character(text).bytes;
    if ((character.size() == 1 ? characters.contains(character.front()) : characters.contains(character)) == is_among)
      return offset;
  }
  return -1;
}

/// Takes what the start of a pattern, up to its next `*`, matches. Past its end a text is blank.
bool take_match(Text& text, Text& pattern) {
  while (!pattern.empty() && !pattern.starts_with('*')) {
    char32_t wanted = take_character(pattern).code;
    const bool is_exact = wanted == '#' && !pattern.empty();
    if (is_exact) wanted = take_character(pattern).code;
    if (text.empty()) {
      if (wanted != ' ') return false;
      continue;
    }
    const char32_t found = take_character(text).code;
    if (is_exact ? found != wanted : wanted != '+' && to_upper(found) != to_upper(wanted)) return false;
  }
  return !pattern.empty() || trimmed(text).empty();
}

/// Valid until the thread's next call.
Outcome<Text> pattern_for(Text wanted, std::int64_t how) {
  thread_local std::map<std::string, std::string, std::less<>> known_by_flags[as_pcre * 2];
  constexpr std::size_t most_kept = 32;
  auto& known = known_by_flags[how];
  if (const auto found = known.find(wanted); found != known.end()) return found->second;
  if (known.size() == most_kept) known.clear();
  const Outcome<std::string> pattern = how & as_pcre    ? from_pcre(wanted)
                                       : how & as_posix ? from_posix(wanted)
                                       : how & as_regex ? std::string(wanted)
                                                        : as_pattern(wanted);
  return pattern.transform([&](const std::string& own) -> Text {
    return known[std::string(wanted)] = (how & in_any_case ? "(?i)" : "") + own;
  });
}

/// Calls `visit` with each match until that gives false.
template <typename Visit>
Outcome<void> for_each_match(Text text, Text wanted, std::int64_t how, const Visit& visit) {
  const Outcome<Text> pattern = how == as_written ? wanted : pattern_for(wanted, how);
  if (!pattern) return std::unexpected(pattern.error());
  for (std::size_t at = 0; at <= text.size();) {
    Match match;
    if (how == as_written) {
      const std::size_t start = text.find(wanted, at);
      if (start == Text::npos) break;
      match[0] = text.substr(start, wanted.size());
    } else {
      const Outcome<std::optional<Match>> found =
          find_match(text, *pattern, at, how & as_posix ? Choice::longest : Choice::first);
      if (!found) return std::unexpected(found.error());
      if (!*found) break;
      match = **found;
    }
    if (!visit(match)) break;
    at = match[0].end() - text.begin();
    if (match[0].empty()) at += std::max<std::size_t>(first_characters(text.substr(at), 1).size(), 1);
  }
  return {};
}

void append_replacement(std::string& out, Text replacement, const Match& match) {
  for (std::size_t at = 0; at < replacement.size(); ++at) {
    const char next = at + 1 < replacement.size() ? replacement[at + 1] : '\0';
    if (replacement[at] == '$' && ((next >= '0' && next <= '9') || next == '&')) {
      out += match[next == '&' ? 0 : next - '0'];
      ++at;
    } else {
      out += replacement[at += replacement[at] == '\\' && next != '\0' ? 1 : 0];
    }
  }
}

}  // namespace

Text cut(Text text, std::int64_t length) {
  return without_trailing_blanks(std::ssize(text) <= length ? text : first_characters(text, length));
}

Text padded(Arena& arena, Text text, std::int64_t length) {
  const std::int64_t missing = length - length_of(text);
  if (missing <= 0) return text;
  char* const start = arena.allocate(text.size() + missing);
  std::memset(std::ranges::copy(text, start).out, ' ', missing);
  return {start, text.size() + missing};
}

Outcome<Text> part(Text text, std::int64_t length, std::int64_t offset, std::int64_t count) {
  return check_range(length < 0 ? length_of(text) : length, offset, count).transform([&] {
    const Text found = first_characters(from(text, offset), count);
    return length < 0 ? found : without_trailing_blanks(found);
  });
}

Outcome<Text> spliced(Arena& arena, Text text, std::int64_t length, std::int64_t offset, std::int64_t count,
                      Text content) {
  return check_range(length, offset, count).transform([&] {
    const Text tail = from(text, offset + count);
    const Text middle = padded(arena, first_characters(content, count), tail.empty() ? 0 : count);
    return without_trailing_blanks(
        arena.join(arena.join(padded(arena, first_characters(text, offset), offset), middle), tail));
  });
}

std::int64_t first_among(Text text, Text characters) { return first_where(text, characters, true); }
std::int64_t first_not_among(Text text, Text characters) { return first_where(text, characters, false); }

std::int64_t pattern_offset(Text text, Text pattern) {
  const Text whole = text;
  std::int64_t offset = pattern.starts_with('*') ? -1 : 0;
  if (!take_match(text, pattern)) return -1;
  while (!pattern.empty()) {
    pattern.remove_prefix(std::min(pattern.find_first_not_of('*'), pattern.size()));
    if (pattern.empty()) break;
    for (const Text piece = pattern;; take_character(text), pattern = piece) {
      if (Text rest = text; take_match(rest, pattern)) {
        if (offset < 0) offset = length_of({whole.begin(), text.begin()});
        text = rest;
        break;
      }
      if (text.empty()) return -1;
    }
  }
  return std::max<std::int64_t>(offset, 0);
}

Outcome<std::int64_t> match_offset(Text text, Text wanted, std::int64_t how) {
  std::int64_t offset = -1;
  const auto note = [&](const Match& match) {
    offset = length_of({text.begin(), match[0].begin()});
    return false;
  };
  return for_each_match(text, wanted, how, note).transform([&] { return offset; });
}

Outcome<std::int64_t> match_length(Text text, Text wanted, std::int64_t how) {
  std::int64_t length = 0;
  const auto note = [&](const Match& match) {
    length = length_of(match[0]);
    return false;
  };
  return for_each_match(text, wanted, how, note).transform([&] { return length; });
}

Outcome<std::int64_t> match_count(Text text, Text wanted, std::int64_t how) {
  std::int64_t count = 0;
  return for_each_match(text, wanted, how, [&](const Match&) { return ++count > 0; }).transform([&] { return count; });
}

Outcome<Text> replaced(Arena& arena, Text text, Text wanted, std::int64_t how, Text replacement, std::int64_t which) {
  if (wanted.empty() && which == 0)
    return fault("an empty text cannot be replaced everywhere (CX_SY_REPLACE_INFINITE_LOOP)");
  if (which < 0) {
    which += match_count(text, wanted, how).value_or(0) + 1;
    if (which <= 0) return text;
  }
  std::string edited;
  const char* done = text.begin();
  std::int64_t count = 0;
  const auto replace = [&](const Match& match) {
    if (++count < which) return true;
    edited.append(std::exchange(done, match[0].end()), match[0].begin());
    if (how & (as_regex | as_posix | as_pcre)) {
      append_replacement(edited, replacement, match);
    } else {
      edited += replacement;
    }
    return which == 0 && check_text_size(edited.size()).has_value();
  };
  return for_each_match(text, wanted, how, replace)
      .and_then([&] { return check_text_size(edited.size()); })
      .transform([&] { return count == 0 ? text : arena.copy(edited.append(done, text.end())); });
}

Text before(Text text, Text separator) { return separator.empty() ? text : text.substr(0, text.find(separator)); }

Text behind(Text text, Text separator) {
  return text.substr(std::min(before(text, separator).size() + separator.size(), text.size()));
}

Text without_leading(Text text, Text characters) {
  const std::int64_t offset = first_not_among(text, characters);
  return offset < 0 ? text.substr(text.size()) : from(text, offset);
}

Text without_trailing(Text text, Text characters) {
  while (!text.empty() && characters.contains(last_characters(text, 1)))
    text.remove_suffix(last_characters(text, 1).size());
  return text;
}

Text translated(Arena& arena, Text text, Text pairs) {
  std::string edited;
  while (!text.empty()) {
    Text character = take_character(text).bytes;
    for (Text rest = pairs; !rest.empty();) {
      const Text old = take_character(rest).bytes;
      if (rest.empty()) break;
      const Text fresh = take_character(rest).bytes;
      if (old != character) continue;
      character = fresh;
      break;
    }
    edited += character;
  }
  return arena.copy(edited);
}

Text reversed(Arena& arena, Text text) {
  const std::size_t size = text.size();
  char* const start = arena.allocate(size);
  while (!text.empty()) {
    const Text character = take_character(text).bytes;
    std::ranges::copy(character, start + text.size());
  }
  return {start, size};
}

Outcome<Text> repeated(Arena& arena, Text text, std::int64_t count) {
  if (count < 0) return fault("a text cannot be repeated {} times (CX_SY_STRG_PAR_VAL)", count);
  return extend(arena, text.substr(0, 0), Side::right, text, count);
}

}  // namespace bwchain::abap
