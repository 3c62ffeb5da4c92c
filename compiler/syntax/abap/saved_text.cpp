#include "compiler/syntax/abap/saved_text.h"

#include "compiler/source/characters.h"

namespace bwchain::abap {
namespace {

constexpr std::size_t longest_file = std::size_t{2} << 20;

struct LookAlike {
  std::u32string_view codes;
  std::string_view name;
  std::string_view meant;
};

constexpr LookAlike look_alikes[] = {{U"\u2018\u2019\u201A\u00B4\u2032", "a typographic quote", "`'`"},
                                     {U"\u201C\u201D\u201E\u2033", "a typographic quote", "`\"`"},
                                     {U"\u2010\u2011\u2013\u2014\u2212", "a dash", "`-`"},
                                     {U"\u00A0\u2002\u2003\u2009\u202F\u3000", "a special space", "a blank"},
                                     {U"\u2026", "an ellipsis", "three periods"}};

void report_stray(Span span, Character character, syntax::SyntaxErrors& errors) {
  const auto code = static_cast<std::uint32_t>(character.code);
  for (const auto& [codes, name, meant] : look_alikes) {
    if (!codes.contains(character.code)) continue;
    errors.report(span, bad_syntax, fmt::format("this is {}, U+{:04X}", name, code))
        .cure(fmt::format("replace each with {}; word processors and web pages put them in", meant));
    return;
  }
  errors.report(span, bad_syntax, fmt::format("the character U+{:04X} can stand only in a literal or comment", code));
}

}  // namespace

bool is_plain_text(const SourceFile& file, syntax::SyntaxErrors& errors) {
  const std::string_view text = file.text();
  const Span start{&file, file.start(), file.start()};
  if (text.size() > longest_file) {
    errors.report(start, bad_syntax, fmt::format("an ABAP file may have {} MiB", longest_file >> 20));
  } else if (text.find_first_not_of(" \t\r\n", file.start()) == std::string_view::npos) {
    errors.report(start, bad_syntax, "this file is empty").cure("paste the routine into it");
  } else if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    errors.report(start, bad_syntax, "this file is in UTF-16").cure("save it in the UTF-8 encoding");
  } else if (text.contains('\0')) {
    errors.report(start, bad_syntax, "this file has zero bytes, so it is binary or in UTF-16")
        .cure("save it as text in the UTF-8 encoding");
  } else if (text.contains('\r') && !text.contains('\n')) {
    errors.report(start, bad_syntax, "the lines of this file end in CR alone").cure("save it with LF or CRLF");
  }
  return !errors.any();
}

bool has_sound_characters(Span token, bool is_literal, syntax::SyntaxErrors& errors) {
  for (std::uint32_t at = token.begin; at < token.end;) {
    const Character character = first_character(token.file->text().substr(at));
    const Span span{token.file, at, at + static_cast<std::uint32_t>(character.size)};
    if (!character.valid) {
      errors
          .report(span, bad_syntax,
                  fmt::format("the byte 0x{:02X} is not UTF-8", static_cast<unsigned char>(span.text().front())))
          .cure("save the file in the UTF-8 encoding; only comments may be in another");
      return false;
    }
    if (!is_literal && (character.size > 1 || !character.printable())) {
      report_stray(span, character, errors);
      return false;
    }
    at = span.end;
  }
  return true;
}

}  // namespace bwchain::abap
