#pragma once

#include "compiler/assist/cursor.h"

namespace bwchain::assist {

/// What the word at `offset` could stand for, whatever it is now. Of several with one name, it stands for the first.
/// `offset` is the start of the word, which is the cursor's token or lies inside it.
Symbols candidates_at(const Cursor& cursor, std::size_t offset);

/// What the cursor's token declares, if it is the name of something new.
std::optional<Symbol> declared_at(const Cursor& cursor);

/// The run of letters, digits and `_` around `offset`, or the name in backticks.
struct Word {
  std::size_t begin = 0;
  std::size_t end = 0;
};
Word word_around(std::string_view text, std::size_t offset);

}  // namespace bwchain::assist
