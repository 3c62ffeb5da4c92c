#pragma once

#include "compiler/assist/symbol.h"
#include "compiler/program/keywords.h"

/// The tables of compiler/program as symbols.
namespace bwchain::assist {

Symbols keyword_symbols(std::initializer_list<Keyword::Use> uses);
Symbols function_symbols();
Symbols verb_symbols();
Symbols trigger_symbols();

enum class Direction { from, to };
Symbols endpoint_symbols(Direction direction);

/// Settings are written with `=`, options and arguments with `:`.
Symbols setting_symbols(const OptionSet& settings);
Symbols option_symbols(std::span<const Option> options, std::string_view owner);

/// The words that may be its value.
Symbols word_symbols(const Option& option);

/// The named arguments of a built-in function, a trigger, a source or a destination.
Symbols argument_symbols(std::string_view callee, Direction direction);

/// All but the words and the arguments of functions.
Symbols all_built_in_symbols();

}  // namespace bwchain::assist
