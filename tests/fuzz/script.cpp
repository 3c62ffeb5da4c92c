// An input is a script, which is parsed and checked.
// libFuzzer: -dict=tests/fuzz/script.dict examples tests/refused tests/scripts

#include "compiler/check/checker.h"
#include "compiler/source/characters.h"
#include "tests/fuzz/checked_script.h"

namespace bwchain::fuzz {
namespace {

bool is_sound(Span span) { return !span.file || (span.begin <= span.end && span.end <= span.file->text().size()); }

bool is_printable_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!character.valid || (text.front() >= 0 && text.front() < ' ' && text.front() != '\n')) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

}  // namespace

bool try_input(std::string_view input) {
  Program program;
  Diagnostics diagnostics;
  if (!check_confined(input, program, diagnostics)) return false;
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    require(is_sound(diagnostic.span) && std::ranges::all_of(diagnostic.notes, is_sound, &Diagnostic::Note::span),
            "a mistake points into its file", diagnostic.message);
  }
  const std::string report = diagnostics.render(false);
  require(is_printable_utf8(report), "a report is UTF-8 with no control characters", report);
  return true;
}

}  // namespace bwchain::fuzz
