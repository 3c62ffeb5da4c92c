#include <algorithm>

#include "compiler/program/builtins_entry.h"
#include "stdlib/primitives/pattern.h"
#include "stdlib/primitives/text.h"
#include "stdlib/primitives/text_edit.h"

namespace bwchain {
namespace {

using Text = std::string_view;

Outcome<std::size_t> not_negative(std::string_view what, std::int64_t number) {
  if (number < 0) return fault("the {} {} is negative", what, number);
  return number;
}

std::int64_t length(Text text) { return static_cast<std::int64_t>(character_count(text)); }

Outcome<Text> left(Text text, std::int64_t length) {
  return not_negative("length", length).transform([&](std::size_t count) { return first_characters(text, count); });
}

Outcome<Text> right(Text text, std::int64_t length) {
  return not_negative("length", length).transform([&](std::size_t count) { return last_characters(text, count); });
}

Outcome<Text> from_offset(Text text, std::int64_t offset) {
  return not_negative("offset", offset).transform([&](std::size_t count) {
    return text.substr(first_characters(text, count).size());
  });
}

Outcome<Text> substring(Text text, std::int64_t offset, std::int64_t length) {
  return from_offset(text, offset).and_then([&](Text rest) { return left(rest, length); });
}

Outcome<Text> shift_right(Arena& arena, Text text, std::int64_t places) {
  return not_negative("offset", places).and_then([&](std::size_t count) {
    return extend(arena, text, Side::left, " ", count);
  });
}

template <Side Padded>
Outcome<Text> pad(Arena& arena, Text text, std::int64_t length, Text fill) {
  if (character_count(fill) > 1) return fault("the fill `{}` is longer than one character", fill);
  return not_negative("length", length).and_then([&](std::size_t wanted) {
    // A blank that comes from a char field is empty.
    return extend(arena, text, Padded, fill.empty() ? " " : fill, wanted - std::min(wanted, character_count(text)));
  });
}

Outcome<Text> replace_all(Arena& arena, Text text, Text old_part, Text new_part) {
  return replace(arena, text, old_part, new_part);
}

Outcome<Text> replace_first(Arena& arena, Text text, Text old_part, Text new_part) {
  return replace(arena, text, old_part, new_part, 1);
}

Outcome<Text> no_gaps(Arena& arena, Text text) { return replace(arena, trimmed(text), " ", ""); }

Outcome<Text> split(Text text, Text separator, std::int64_t index) {
  if (separator.empty()) return fault("the separator is empty");
  return not_negative("index", index).transform([&](std::size_t parts_before) {
    for (; parts_before > 0; --parts_before) {
      const std::size_t at = text.find(separator);
      if (at == Text::npos) return text.substr(0, 0);
      text.remove_prefix(at + separator.size());
    }
    return text.substr(0, text.find(separator));
  });
}

bool starts_with(Text text, Text part) { return text.starts_with(part); }
bool ends_with(Text text, Text part) { return text.ends_with(part); }
bool contains(Text text, Text part) { return text.contains(part); }

std::int64_t find(Text text, Text part) {
  const std::size_t at = text.find(part);
  return at == Text::npos ? -1 : length(text.substr(0, at));
}

bool is_integer(Text text) {
  text = trimmed(text);
  if (text.starts_with('-') || text.starts_with('+')) return is_digits(text.substr(1));
  return is_digits(text.substr(0, text.size() - text.ends_with('-')));
}

Outcome<Text> alpha_in_to_length(Arena& arena, Text text, std::int64_t length) {
  return not_negative("length", length).and_then(check_text_size).transform([&] {
    return alpha_in(arena, text, length);
  });
}

}  // namespace

std::vector<Builtin> text_builtins() {
  return {
      native<upper>("upper", {"text"}, {"Upper case, one character for one.", R"(upper("müller"))", "MÜLLER"}),
      native<lower>("lower", {"text"}, {"Lower case, one character for one.", R"(lower("ÉCOLE"))", "école"}),
      native<trimmed>("trim", {"text"}, {"Drops the blanks at both ends.", R"(trim("  a b "))", "a b"}),
      native<without_leading_blanks>("trim_left", {"text"}, {"Drops leading blanks.", R"(trim_left(" ABCD"))", "ABCD"}),
      native<without_trailing_blanks>("trim_right", {"text"},
                                      {"Drops trailing blanks.", R"(trim_right("ABC "))", "ABC"}),
      native<condense>("condense", {"text"},
                       {"Trims, and leaves one blank of each run.", R"(condense(" a   b "))", "a b"}),
      native<no_gaps>("no_gaps", {"text"}, {"Drops all blanks.", R"(no_gaps(" 43 55 33"))", "435533"}),
      native<length>("length", {"text"}, {"The number of characters.", R"(length("Größe"))", "5"}),
      native<left>("left", {"text", "length"},
                   {"The first characters, or all if there are fewer.", R"(left("123456", 4))", "1234"}),
      native<right>("right", {"text", "length"},
                    {"The last characters, or all if there are fewer.", R"(right("123456", 4))", "3456"}),
      native<substring>(
          "substring", {"text", "offset", "length"},
          {"Up to `length` characters from an offset that counts from 0.", R"(substring("abcdef", 1, 3))", "bcd"}),
      native<from_offset>("substring", {"text", "offset"},
                          {"All from an offset that counts from 0.", R"(substring("abcdef", 4))", "ef"}),
      native<from_offset>("shift_left", {"text", "places"},
                          {"Drops the first characters.", R"(shift_left("abcdef", 2))", "cdef"}),
      native<shift_right>("shift_right", {"text", "places"},
                          {"Puts blanks in front.", R"(concat("[", shift_right("abc", 2), "]"))", "[  abc]"}),
      native<pad<Side::left>>("pad_left", {"text", "length", {"fill", " "}},
                              {"Fills up in front to a length; never cuts.", R"(pad_left("7", 3, "0"))", "007"}),
      native<pad<Side::right>>("pad_right", {"text", "length", {"fill", " "}},
                               {"Fills up behind to a length; never cuts.", R"(pad_right("ab", 4, "."))", "ab.."}),
      native<replace_all>("replace", {"text", "old", "new"},
                          {"Replaces every occurrence.", R"(replace("A4B4C4", "4", "9"))", "A9B9C9"}),
      native<replace_first>("replace_first", {"text", "old", "new"},
                            {"Replaces the first occurrence.", R"(replace_first("A4B4C4", "4", "9"))", "A9B4C4"}),
      native<split>("split", {"text", "separator", "index"},
                    {"One part, counted from 0; empty if there is none.", R"(split("DE-BY-089", "-", 1))", "BY"}),
      native<starts_with>("starts_with", {"text", "part"},
                          {"Whether the text begins so.", R"(starts_with("ZMAT", "Z"))", "true"}),
      native<ends_with>("ends_with", {"text", "part"},
                        {"Whether the text ends so.", R"(ends_with("items.csv", ".csv"))", "true"}),
      native<contains>("contains", {"text", "part"},
                       {"Whether the part occurs in the text.", R"(contains("rush order", "rush"))", "true"}),
      native<find>("find", {"text", "part"},
                   {"The offset of the first occurrence, or -1.", R"(find("Köln-Süd", "-"))", "4"}),
      native<is_integer>(
          "is_integer", {"text"},
          {"Whether the text is digits, with at most a sign and blanks around them.", R"(is_integer("9"))", "true"}),
      native<matches>("matches", {"text", "pattern"},
                      {"Whether a regular expression (RE2) is found anywhere; `^` and `$` anchor it.",
                       R"(matches("DE123", '^[A-Z]{2}\d+$'))", "true"}),
      native<regex_extract>("regex_extract", {"text", "pattern"},
                            {"The first match, or its first group if there are groups; else empty.",
                             R"x(regex_extract("order 4711/10", '(\d+)/'))x", "4711"}),
      native<regex_replace>("regex_replace", {"text", "pattern", "replacement"},
                            {R"(Replaces every match; `\1` to `\9` stand for its groups.)",
                             R"x(regex_replace("Doe, Jo", '(\w+), (\w+)', '\2 \1'))x", "Jo Doe"}),
      native<alpha_in_to_length>(
          "alpha_in", {"text", "length"},
          {"Pads digits with zeros to a length; other text stays as it is.", R"(alpha_in("123", 5))", "00123"}),
      native<alpha_out>("alpha_out", {"text"},
                        {"Drops the leading zeros of digits, leaving one at least; other text stays as it is.",
                         R"(alpha_out("00123"))", "123"}),
      native<strip_invalid>("strip_invalid", {"text"},
                            {"Drops what no characteristic takes: control characters, a leading `!`, a lone `#`.",
                             R"(strip_invalid("!A\tB"))", "AB"}),
  };
}

}  // namespace bwchain
