#pragma once

#include "compiler/explain/diagram.h"
#include "compiler/program/program.h"

namespace bwchain::explaining {

/// What lies on the ways to and from one object.
struct Focus {
  const Object* object = nullptr;
  bool upstream = true;
  bool downstream = true;
};

/// With no object in focus, it draws all.
void draw_flow(Diagram& diagram, const Program& program, Focus focus = {});

void draw_chain(Diagram& diagram, const Chain& chain);

}  // namespace bwchain::explaining
