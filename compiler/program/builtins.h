#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/program/datum.h"
#include "stdlib/primitives/arena.h"

namespace bwchain {

/// What a native function may use besides its arguments.
struct NativeContext {
  Arena* scratch = nullptr;  ///< For new text. A result may also be a part of an argument.
  std::string* cause = nullptr;
};

/// Reads its arguments and leaves its result in the first. On a fault it sets the cause and returns false.
using Native = bool (*)(NativeContext* context, Datum* arguments);

/// All that is known of a built-in function: the checker, the code generator, the reference and a test read it.
struct Builtin {
  struct Parameter {
    std::string_view name;
    Type type;
    std::optional<std::string_view> default_value;  ///< Spelt like a cell.
  };

  std::string_view name;
  std::vector<Parameter> parameters;
  Type result;
  /// Null for a function that takes any type or does not evaluate all its arguments; the checker lowers those.
  Native native = nullptr;
  std::string_view signature;  ///< For the reference, where `parameters` and `result` cannot tell it.

  std::string_view topic;
  std::string_view summary;
  std::string_view example;  ///< An expression that needs no declarations...
  std::string_view answer;   ///< ...and what it prints.
};

/// Entries of one name stand together. A call takes the first whose parameters accept its arguments, where a float is
/// never passed for a dec, nor either of them for an int.
std::span<const Builtin> builtins();

}  // namespace bwchain
