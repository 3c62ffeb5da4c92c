#pragma once

#include "compiler/program/builtins.h"

/// Native functions that scripts reach through operators and checks rather than by name.
namespace bwchain::operations {

/// The last two arguments are the types, each as one word.
extern const Builtin convert;
extern const Builtin convert_key;
/// A short cut for `convert` between texts, whose second argument is the type.
extern const Builtin fit_text;
/// The coefficient of a dec at the scale in the second argument.
extern const Builtin rescale;

extern const Builtin add;
extern const Builtin subtract;
extern const Builtin multiply;
extern const Builtin divide;
extern const Builtin whole_quotient;
extern const Builtin remainder;
extern const Builtin compare_decimals;
extern const Builtin normalize;

extern const Builtin compare_texts;
extern const Builtin join;
extern const Builtin copy;
extern const Builtin like;
extern const Builtin quote;

extern const Builtin environment_variable;
extern const Builtin check_characteristic;
/// Always a fault, with its argument as the cause.
extern const Builtin fail;

/// The literal that reads back as `text`.
std::string quoted(std::string_view text);

}  // namespace bwchain::operations
