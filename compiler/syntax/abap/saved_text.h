#pragma once

#include "compiler/syntax/abap/sentences.h"

/// What editors, word processors and web pages do to a text. Only a comment may be in another encoding than UTF-8.
namespace bwchain::abap {

/// Reports a file that is too large, or is no text that can be split into lines.
bool is_plain_text(const SourceFile& file, syntax::SyntaxErrors& errors);

/// Reports a character that has no place in the token.
bool has_sound_characters(Span token, bool is_literal, syntax::SyntaxErrors& errors);

}  // namespace bwchain::abap
