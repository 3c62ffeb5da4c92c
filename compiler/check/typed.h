#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "compiler/program/objects.h"
#include "stdlib/primitives/outcome.h"

/// What a prompt adds to a script.
namespace bwchain {

/// Two declarations with the same name of this kind replace one another.
struct DeclaredName {
  enum class Space : std::uint8_t { object, value, function, transformation, test, import, warehouse };

  Space space = Space::object;
  std::string text;  ///< "orders", or for a transformation "items -> orders".

  auto operator<=>(const DeclaredName&) const = default;
};

struct TypedText {
  std::string name;
  std::string text;
  /// Those of its declarations that nothing has replaced.
  std::set<DeclaredName> in_force;
};

/// What `let` has given a name outside any block.
struct PromptVariable {
  std::string name;
  Type type;
  std::uint32_t input = 0;  ///< Its place among the script variables of the entry that was checked last.
  bool is_secret = false;
};

/// Gives the text of a DataSource that would load the file. All arguments of the endpoint are constants.
using DeclareFile = std::function<Outcome<std::string>(const Endpoint& file)>;

}  // namespace bwchain
