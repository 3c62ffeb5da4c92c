#include "compiler/explain/graph.h"

#include <fmt/core.h>

#include "compiler/explain/drawing.h"
#include "compiler/explain/subject.h"

namespace bwchain {
namespace {

using namespace explaining;
using Part = GraphOptions::Part;

void draw_named(Diagram& diagram, const Program& program, const GraphOptions& options) {
  const Subject subject = subjects_named(program, options.name).front();
  if (const auto* object = std::get_if<const Object*>(&subject))
    return draw_flow(diagram, program, {*object, options.part != Part::downstream, options.part != Part::upstream});
  const auto* chain = std::get_if<const Chain*>(&subject);
  if (!chain) throw std::runtime_error(fmt::format("`{}` is neither a chain nor an object with data", options.name));
  if (options.part != Part::all)
    throw std::runtime_error(
        fmt::format("`{}` is a chain; only an object has an upstream and a downstream", options.name));
  draw_chain(diagram, **chain);
}

}  // namespace

std::string graph(const Program& program, const GraphOptions& options) {
  Diagram diagram;
  if (!options.name.empty()) {
    draw_named(diagram, program, options);
  } else {
    if (options.part != Part::chains) draw_flow(diagram, program);
    for (const Chain& chain : program.chains) {
      if (options.part != Part::flow) draw_chain(diagram, chain);
    }
  }
  if (diagram.boxes.empty()) {
    throw std::runtime_error(fmt::format("the script has no {} to draw", options.part == Part::chains ? "chain"
                                                                         : options.part == Part::flow
                                                                             ? "object"
                                                                             : "object or chain"));
  }
  return options.notation == GraphOptions::Notation::dot ? as_dot(diagram) : as_mermaid(diagram);
}

}  // namespace bwchain
