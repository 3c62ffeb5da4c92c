#pragma once

#include "compiler/syntax/abap/tree.h"

/// The terms that are one token each.
namespace bwchain::abap {

/// `a-b+4(2)`, `@a`, `a[]` or `DATA(a)`
Term name_term(Span span);
/// What stands before the `=` of a pair.
Term pair_name(const Term& pair);
/// With its quotes, of either kind.
Term literal_term(Span span);
/// From a `|` or `}` to the next `{` or `|`.
Term template_part(Span span);

}  // namespace bwchain::abap
