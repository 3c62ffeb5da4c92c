#pragma once

#include "compiler/syntax/abap/sentences.h"

namespace bwchain::abap {

/// The grammar takes additions in any order and number. This reports one that is repeated, or that another rules out.
bool has_sound_additions(const Statement& statement, syntax::SyntaxErrors& errors);

}  // namespace bwchain::abap
