#pragma once

#include "compiler/program/program.h"

namespace bwchain {

struct GraphOptions {
  enum class Notation : std::uint8_t { mermaid, dot };
  /// `flow` and `chains` are parts of a whole script; the last two, of an object's surroundings.
  enum class Part : std::uint8_t { all, flow, chains, upstream, downstream };

  Notation notation = Notation::mermaid;
  Part part = Part::all;
  std::string name;  ///< Of a chain or an object. Empty for the whole script.
};

/// The data flow and the chains as a diagram. Throws `std::runtime_error` if there is no such thing to draw.
std::string graph(const Program& program, const GraphOptions& options);

}  // namespace bwchain
