#include "compiler/check/abap/field_symbols.h"

#include <ranges>

#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/abap/operands.h"

namespace bwchain::abap {
namespace {

struct Candidate {
  Node is_it;
  Node is_there;
  Target target;
  Data data;
};

FieldSymbol& symbol_named(Lowering& lowering, const Term& name) {
  if (!is_known(lowering, name.text) || !lowering.field_symbols.contains(name.text))
    lowering.refuse(name.span, "`{}` is not a field symbol", name.span.text());
  return lowering.field_symbols.at(name.text);
}

std::vector<Candidate> candidates_of(Lowering& lowering, const std::string& name) {
  const FieldSymbol& symbol = lowering.field_symbols.at(name);
  std::vector<Candidate> candidates;
  std::int64_t which = 0;
  for (const Target& target : lowering.hindsight.targets[name]) {
    Node is_it = equal(symbol.which, integer(++which));
    if (!is_known(lowering, target.root)) continue;
    const Data& root = lowering.data.at(target.root);
    if (target.is_line && !root.lines) continue;
    const Data whole = target.is_line ? line_at(lowering, *root.lines, symbol.line_number) : root;
    candidates.emplace_back(std::move(is_it),
                            target.is_line ? has_line(*root.lines, symbol.line_number) : boolean(true), target,
                            component_of(lowering, whole, target.components, lowering.place));
  }
  return candidates;
}

Node is_one_of(std::span<const Candidate> candidates) {
  std::vector<Node> cases;
  for (const Candidate& candidate : candidates) cases.push_back(both(candidate.is_it, candidate.is_there));
  return any_of(std::move(cases));
}

bool is_alike(const Data& left, const Data& right) {
  const auto is_same = [](const Leaf& a, const Leaf& b) { return a.scalar == b.scalar; };
  return !left.lines && !right.lines && std::ranges::equal(left.leaves, right.leaves, is_same);
}

Data one_of(Lowering& lowering, std::vector<Candidate> candidates) {
  Data data = candidates.front().data;
  const auto all = std::make_shared<const std::vector<Candidate>>(std::move(candidates));
  const auto as_in = [&lowering](const Leaf& leaf, Node value) {
    return value.type == leaf.held
               ? value
               : lowering.captured([&] { return leaf_after_move(lowering, leaf, {std::move(value), leaf.scalar}); });
  };
  data.read = [all, as_in](std::size_t leaf) {
    Node value = all->front().data.read(leaf);
    for (const Candidate& other : *all | std::views::drop(1))
      value = choice(other.is_it, as_in(all->front().data.leaves[leaf], other.data.read(leaf)), std::move(value));
    return value;
  };
  data.write = [all, as_in, &lowering](const Writes& writes) {
    for (const Candidate& each : *all) {
      lowering.when(each.is_it, [&] {
        if (!each.data.write)
          return lowering.require(boolean(false), "move_to_lit_notallowed",
                                  "the field symbol's target cannot be changed");
        Writes own = writes;
        for (auto& [leaf, value] : own) value = as_in(each.data.leaves[leaf], std::move(value));
        write(lowering, each.data, std::move(own));
      });
    }
  };
  return data;
}

}  // namespace

Data pointed_to(Lowering& lowering, const std::string& name, Span span) {
  constexpr std::size_t most_targets = 50;
  const FieldSymbol& symbol = lowering.field_symbols.at(name);
  std::vector<Candidate> candidates = candidates_of(lowering, name);
  lowering.script.require_at_most(most_targets, candidates.size(), span, "targets of a field symbol");
  if (candidates.empty() && (!symbol.type || symbol.type->is_table()))
    lowering.refuse(span, "nothing above assigns `{}`", name);
  // It has the type of the target that it was given last, and may be any other that is like it.
  if (const auto latest = std::ranges::find(candidates, symbol.latest, &Candidate::target); latest != candidates.end())
    std::iter_swap(candidates.begin(), latest);
  if (!candidates.empty()) {
    const auto others = std::ranges::remove_if(candidates.begin() + 1, candidates.end(), [&](const Candidate& other) {
      return !is_alike(candidates.front().data, other.data);
    });
    candidates.erase(others.begin(), others.end());
  }
  lowering.require(is_one_of(candidates), "getwa_not_assigned",
                   fmt::format("{} is not assigned, or its table has been sorted or emptied since", name));
  if (candidates.empty()) {
    const DataType* const type = symbol.type;
    return {.type = type,
            .leaves = type->leaves,
            .read = [type](std::size_t leaf) { return initial(type->leaves[leaf].held); },
            .write = [](const Writes&) {}};
  }
  std::vector<std::pair<Node, Target>> targets;
  targets.reserve(candidates.size());
  for (const Candidate& each : candidates)
    targets.emplace_back(candidates.size() == 1 ? boolean(true) : each.is_it, each.target);
  Data data = candidates.size() == 1 ? candidates.front().data : one_of(lowering, std::move(candidates));
  data.targets = std::move(targets);
  data.line_number = symbol.line_number;
  return data;
}

void assign_field_symbol(Lowering& lowering, const Term& name, const Data& target) {
  if (name.kind == Term::Kind::declaration) declare_field_symbol(lowering, name, target.type);
  FieldSymbol& symbol = symbol_named(lowering, name);
  if (target.targets.empty())
    lowering.refuse_construct(target.span, "a field symbol for this", "assign it to a variable first");
  const auto is_visible = [](const Leaf& leaf) { return !leaf.hidden; };
  if (symbol.type &&
      std::ranges::count_if(symbol.type->leaves, is_visible) != std::ranges::count_if(target.leaves, is_visible))
    lowering.refuse(name.span, "`{}` has another type than what it is to point to", name.text);
  std::set<Target>& known = lowering.hindsight.targets[name.text];
  const Node line_number = lowering.now(target.line_number);
  Node which = integer(0);
  for (const auto& [condition, own] : target.targets) {
    const auto place = known.insert(own).first;
    Node number = integer(std::distance(known.begin(), place) + 1);
    which = &own == &target.targets.front().second ? std::move(number)
                                                   : choice(condition, std::move(number), std::move(which));
  }
  symbol.latest = target.targets.front().second;
  lowering.set(symbol.which, std::move(which));
  lowering.set(symbol.line_number, line_number);
}

void unassign(Lowering& lowering, const Term& symbol) {
  lowering.set(symbol_named(lowering, symbol).which, integer(0));
}

Node is_assigned(Lowering& lowering, const Term& symbol) {
  symbol_named(lowering, symbol);
  return is_one_of(candidates_of(lowering, symbol.text));
}

}  // namespace bwchain::abap
