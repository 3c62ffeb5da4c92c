#pragma once

#include "compiler/syntax/abap/sentences.h"

namespace bwchain::abap {

/// Reports the few constructs whose words the grammar would take for names. Gives whether there was one.
bool reports_words_like_names(const Sentence& sentence, syntax::SyntaxErrors& errors);

/// Whether what follows the statement is not the ABAP of a routine: a class, a macro or SQL.
bool starts_foreign_text(const Sentence& sentence);

}  // namespace bwchain::abap
