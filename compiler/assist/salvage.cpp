#include "compiler/assist/salvage.h"

#include <algorithm>

#include "compiler/assist/outline.h"
#include "compiler/syntax/parse.h"

namespace bwchain {

std::string without_syntax_errors(const SourceFile& file) {
  std::string text(file.text());
  std::replace_if(text.begin() + file.start(), text.end(), [](char byte) { return byte != '\n' && byte != '\r'; }, ' ');
  const assist::Outline outline(file);
  for (const assist::Entry& entry : outline.entries()) {
    const SourceFile alone("", "", std::string(entry.span.text()));
    Diagnostics ignored;
    if (!parse(alone, ignored)) continue;
    text.replace(entry.span.begin, alone.text().size(), alone.text());
    if (text[entry.span.end] == ' ') text[entry.span.end] = ';';
  }
  return text;
}

}  // namespace bwchain
