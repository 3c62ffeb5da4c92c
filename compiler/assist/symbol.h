#pragma once

#include <iterator>
#include <string>
#include <vector>

#include "compiler/source/source_file.h"

namespace bwchain {

/// Something that a word of a script can stand for.
struct Symbol {
  enum class Kind : std::uint8_t {
    keyword,
    type,
    function,
    verb,
    option,  ///< A setting, an option of a verb, or a named argument.
    word,    ///< One of the values that an option lists.
    object,
    table,  ///< Of an object, as `changelog` is.
    field,
    constant,
    variable,
    chain,  ///< Or one of its steps.
    transformation,
    test,
    module,
  };

  Kind kind = Kind::keyword;
  std::string name;
  std::string form;     ///< How it is declared or written. It may have several lines.
  std::string meaning;  ///< Prose, with code in backticks.
  Span span;            ///< Where it is declared, unless it is built in.
  /// Of a field: the characteristic whose attributes may follow it.
  std::string characteristic;
};

using Symbols = std::vector<Symbol>;

inline Symbols& operator+=(Symbols& symbols, Symbols more) {
  symbols.insert(symbols.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
  return symbols;
}

inline Symbols operator+(Symbols symbols, Symbols more) { return std::move(symbols += std::move(more)); }

}  // namespace bwchain
