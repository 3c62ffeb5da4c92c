#pragma once

#include <variant>

#include "compiler/program/program.h"

namespace bwchain::explaining {

struct Column {
  const Object* object = nullptr;
  const Field* field = nullptr;  ///< Of the object's `schema`.

  std::string name() const { return object->name + "." + field->name; }
};

using Subject =
    std::variant<const Dtp*, const Transformation*, const Object*, Column, const ir::Function*, const Chain*>;

/// All that `what` names, in any letter case and with or without backticks. Throws if that is nothing.
std::vector<Subject> subjects_named(const Program& program, std::string_view what);

/// Of objects, DTPs, chains and functions.
std::vector<std::string> subject_names(const Program& program);

/// Whether a declaration that starts with `keyword` has made it, as opposed to being a kernel.
bool is_declared_as(std::string_view keyword, const ir::Function& function);

/// "items -> orders"
template <typename Route>
std::string route_of(const Route& route) {
  return route.source->name + " -> " + route.target->name;
}

inline bool is_declared(const Dtp& dtp) { return dtp.name != route_of(dtp); }

}  // namespace bwchain::explaining
