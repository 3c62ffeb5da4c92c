#include "compiler/check/overlap.h"

#include <algorithm>

#include "compiler/program/values.h"

namespace bwchain::check {
namespace {

using ir::Node;
using ir::Op;

/// Values of source fields, by index.
using Witness = std::map<std::uint32_t, Datum>;

/// For all pairs of DTPs on one route. An overlap that this search misses is found when they run.
constexpr std::size_t most_operations = 5'000'000;

const Node* field_in(const Node& node) {
  const Node& inner = node.op == Op::convert ? node.in[0] : node;
  return inner.op == Op::field && inner.in[0].op == Op::variable ? &inner : nullptr;
}

/// Nothing for what is more than comparisons of fields and constants.
std::optional<Datum> value_for(const Node& node, const Witness& witness, Arena& arena) {
  if (node.op == Op::constant) return node.constant;
  if (const Node* field = field_in(node)) {
    const auto known = witness.find(field->index);
    if (known == witness.end()) return std::nullopt;
    const Outcome<Datum> value = convert(known->second, field->type, node.type, arena);
    return value ? std::optional(*value) : std::nullopt;
  }
  if (node.op != Op::choice && node.op != Op::negation && node.op != Op::equal && node.op != Op::less)
    return std::nullopt;
  const std::optional<Datum> first = value_for(node.in[0], witness, arena);
  if (!first) return std::nullopt;
  if (node.op == Op::negation) return Datum::of_number(first->number ? 0 : 1);
  if (node.op == Op::choice) return value_for(node.in[first->number ? 1 : 2], witness, arena);
  const std::optional<Datum> second = value_for(node.in[1], witness, arena);
  if (!second) return std::nullopt;
  const int order = compare(*first, *second, node.in[0].type);
  return Datum::of_number((node.op == Op::equal ? order == 0 : order < 0) ? 1 : 0);
}

/// Adds each constant that a field is compared with, and values on either side of it.
void add_candidates(const Node& condition, std::map<std::uint32_t, std::vector<Datum>>& candidates, Arena& arena) {
  ir::walk(condition, [&](const Node& node) {
    if (node.op != Op::equal && node.op != Op::less) return;
    for (const std::size_t side : {0U, 1U}) {
      const Node* field = field_in(node.in[side]);
      const Node& other = node.in[1 - side];
      if (!field || other.op != Op::constant || field->type == float_type) continue;
      std::vector<Datum>& values = candidates[field->index];
      const auto add = [&](Datum value, Type type) {
        // Going by way of text refuses what lies outside the field's type.
        const Outcome<Datum> fit =
            convert(Datum::of_text(arena.copy(printed(value, type))), string_type, field->type, arena);
        if (fit) values.push_back(*fit);
        return fit ? std::optional(*fit) : std::nullopt;
      };
      const std::optional<Datum> mentioned = add(other.constant, other.type);
      if (field->type.is_text()) {
        add(Datum::of_text("Z"), string_type);
      } else if (mentioned && field->type.kind >= Kind::numc && field->type.kind <= Kind::date) {
        for (const int step : {1, -1}) {
          if (mentioned->number + step > 0 || field->type.is_number())
            add(Datum::of_number(mentioned->number + step), field->type);
        }
      }
      values.emplace_back();
    }
  });
}

}  // namespace

std::optional<std::string> record_passing_both(Script& script, const Dtp& first, const Dtp& second) {
  if (first.filter_text == second.filter_text)
    return first.filter ? "any record with " + first.filter_text : "any record";
  Arena arena;
  std::vector<const Node*> conditions;
  std::map<std::uint32_t, std::vector<Datum>> candidates;
  for (const Dtp* dtp : {&first, &second}) {
    if (!dtp->filter) continue;
    conditions.push_back(&script.filters.at(dtp));
    add_candidates(*conditions.back(), candidates, arena);
  }
  std::size_t operations = 1;
  for (const Node* condition : conditions) ir::walk(*condition, [&](const Node& /*part*/) { ++operations; });
  const std::size_t dtps = script.dtps_by_route.at({first.source, first.target}).size();
  const std::size_t most_attempts = most_operations / (dtps * (dtps - 1) / 2) / operations;
  for (std::size_t attempt = 0; attempt < most_attempts; ++attempt) {
    Witness witness;
    std::size_t digits = attempt;
    for (const auto& [field, values] : candidates) {
      witness[field] = values[digits % values.size()];
      digits /= values.size();
    }
    if (digits > 0) break;
    const auto passes = [&](const Node* condition) {
      return value_for(*condition, witness, arena).value_or(Datum{}).number != 0;
    };
    if (!std::ranges::all_of(conditions, passes)) continue;
    std::string record = "a record";
    for (const auto& [index, value] : witness) {
      const Field& field = first.source->package[index];
      record += fmt::format("{} {} \"{}\"", index == witness.begin()->first ? " with" : " and", field.name,
                            printed(value, field.type));
    }
    return record;
  }
  if (conditions.size() == 1) return "any record with " + first.filter_text + second.filter_text;
  return std::nullopt;
}

}  // namespace bwchain::check
