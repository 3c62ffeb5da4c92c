#include "compiler/program/type.h"

#include <fmt/core.h>

namespace bwchain {

bool is_at_least_as_wide(Type from, Type to) {
  if (from == to) return true;
  if (from.kind == Kind::chars && to.is_text() && (from.alpha == 0) == (to.alpha == 0)) {
    return to == string_type || (to.length >= from.length && to.alpha >= from.alpha);
  }
  if (from.kind == Kind::numc) return to.kind == Kind::numc && to.length >= from.length;
  if (from == int_type) from = Type::fixed(int_digits, 0);
  return from.kind == Kind::fixed && to.kind == Kind::fixed && to.scale >= from.scale &&
         to.length - to.scale >= from.length - from.scale;
}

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
