#include "compiler/program/type.h"

#include <fmt/core.h>

namespace bwchain {

std::string format_as(Type type) {
  switch (type.kind) {
    case Kind::none: return "nothing";
    case Kind::boolean: return "bool";
    case Kind::record_mode: return "recordmode";
    case Kind::numc: return fmt::format("numc({})", type.length);
    case Kind::integer: return "int";
    case Kind::fixed: return fmt::format("dec({},{})", type.length, type.scale);
    case Kind::decimal: return "dec";
    case Kind::real: return "float";
    case Kind::date: return "date";
    case Kind::time: return "time";
    case Kind::timestamp: return "timestamp";
    case Kind::chars: return fmt::format("char({}){}", type.length, type.alpha ? " alpha" : "");
    case Kind::string: return "string";
  }
  return {};
}

}  // namespace bwchain
