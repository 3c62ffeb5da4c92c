#pragma once

#include <functional>
#include <set>

#include "compiler/program/objects.h"

namespace bwchain::check {

/// Visits the nodes of a function, and of the functions and selects that it uses, unless they have been `seen`.
void walk_with_calls(const ir::Function& function, std::set<const ir::Function*>& seen,
                     const std::function<void(const ir::Node&)>& visit);

/// Adds the objects that a function reads, also through calls and selects.
void add_objects_read(const ir::Function& function, std::vector<const Object*>& objects);

}  // namespace bwchain::check
