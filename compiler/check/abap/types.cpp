#include "compiler/check/abap/types.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace bwchain::abap {

Type Scalar::plain() const {
  switch (letter) {
    case Letter::n: return Type::numc(length);
    case Letter::string: return string_type;
    case Letter::i:
    case Letter::int8: return int_type;
    case Letter::p: return Type::fixed(std::max((2 * length) - 1, decimals), decimals);
    case Letter::f: return float_type;
    case Letter::decfloat: return decimal_type;
    default: return Type::chars(length);
  }
}

Scalar scalar_of(Type type) {
  switch (type.kind) {
    case Kind::numc: return {Letter::n, type.length};
    case Kind::integer: return {Letter::int8};
    case Kind::fixed: return {Letter::p, (type.length / 2) + 1, type.scale};
    case Kind::decimal: return {Letter::decfloat};
    case Kind::real: return float_scalar;
    case Kind::date: return date_scalar;
    case Kind::time: return time_scalar;
    case Kind::timestamp: return {Letter::p, 8};
    case Kind::chars: return type.length == Type::any_length ? string_scalar : Scalar{Letter::c, type.length};
    case Kind::string: return string_scalar;
    default: return flag_scalar;
  }
}

std::string format_as(Scalar scalar) {
  constexpr std::string_view names[] = {"c", "n", "d", "t", "string", "i", "int8", "p", "f", "decfloat34"};
  std::string text(names[std::to_underlying(scalar.letter)]);
  if (scalar.letter <= Letter::n || scalar.letter == Letter::p) text += fmt::format(" LENGTH {}", scalar.length);
  return scalar.decimals > 0 ? fmt::format("{} DECIMALS {}", text, scalar.decimals) : text;
}

std::string_view bare_name(std::string_view name) {
  if (name.starts_with("/bic/") || name.starts_with("/bi0/")) name.remove_prefix(5);
  return name.substr(name.starts_with('0') ? 1 : 0);
}

const DataType::Component* DataType::component(std::string_view name) const {
  auto found = std::ranges::find(components, name, &Component::name);
  if (found == components.end()) {
    found = std::ranges::find_if(
        components, [&](const Component& own) { return own.is_of_bw && bare_name(own.name) == bare_name(name); });
  }
  return found == components.end() ? nullptr : &*found;
}

std::vector<std::string> DataType::component_names() const {
  std::vector<std::string> names;
  names.reserve(components.size());
  for (const Component& own : components) names.push_back(own.name);
  return names;
}

void DataType::add(Component component, std::span<const Leaf> own_leaves) {
  component.first_leaf = leaves.size();
  leaves.insert(leaves.end(), own_leaves.begin(), own_leaves.end());
  if (component.type->shape == Shape::elementary) leaves.back().name = component.name;
  components.push_back(std::move(component));
}

std::optional<std::size_t> DataType::tie() const {
  return !leaves.empty() && leaves.back().place == Place::row_number ? std::optional(leaves.size() - 1) : std::nullopt;
}

std::vector<std::uint32_t> DataType::default_key() const {
  std::vector<std::uint32_t> fields;
  for (std::uint32_t i = 0; i < leaves.size(); ++i) {
    if (shape == Shape::elementary || (!leaves[i].hidden && !leaves[i].scalar.is_numeric())) fields.push_back(i);
  }
  return fields;
}

}  // namespace bwchain::abap
