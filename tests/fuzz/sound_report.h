#pragma once

#include <algorithm>

#include "compiler/source/characters.h"
#include "compiler/source/diagnostics.h"
#include "tests/fuzz/target.h"

namespace bwchain::fuzz {

inline bool is_sound(Span span) {
  return !span.file || (span.begin <= span.end && span.end <= span.file->text().size());
}

inline bool is_printable_utf8(std::string_view text) {
  while (!text.empty()) {
    const Character character = first_character(text);
    if (!character.valid || (text.front() >= 0 && text.front() < ' ' && text.front() != '\n')) return false;
    text.remove_prefix(character.size);
  }
  return true;
}

inline void require_sound_report(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics.all()) {
    require(is_sound(diagnostic.span) && std::ranges::all_of(diagnostic.notes, is_sound, &Diagnostic::Note::span),
            "a mistake points into its file", diagnostic.message);
  }
  const std::string report = diagnostics.render(false);
  require(is_printable_utf8(report), "a report is UTF-8 with no control characters", report);
}

}  // namespace bwchain::fuzz
