#include "compiler/check/abap/moves.h"

#include <ranges>

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/expressions.h"

namespace bwchain::abap {
namespace {

using Shape = DataType::Shape;

std::vector<std::size_t> visible(std::span<const Leaf> leaves) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < leaves.size(); ++i) {
    if (!leaves[i].hidden) places.push_back(i);
  }
  return places;
}

/// Its length, if all its leaves are characters.
std::optional<int> length_as_text(std::span<const Leaf> leaves) {
  constexpr int longest = 30'000;
  int length = 0;
  for (const std::size_t i : visible(leaves)) {
    length += leaves[i].scalar.length;
    if (!leaves[i].scalar.has_fixed_length() || length > longest) return std::nullopt;
  }
  return length;
}

/// The script says less about the size of a number than SAP's dictionary does, so any two numbers go together.
bool go_together(Scalar from, Scalar to) { return from == to || (from.is_numeric() && to.is_numeric()); }

std::vector<Node> initial_leaves(Lowering& lowering, std::span<const Leaf> leaves) {
  std::vector<Node> values;
  values.reserve(leaves.size());
  for (const Leaf& leaf : leaves) values.push_back(initial_value(lowering, leaf).node);
  return values;
}

std::vector<Node> leaves_from_text(Lowering& lowering, Value value, std::span<const Leaf> leaves) {
  const std::optional<int> length = length_as_text(leaves);
  if (!length || value.scalar.is_numeric())
    lowering.refuse(lowering.place, "the two sides have different types; assign components, or use MOVE-CORRESPONDING");
  const Node text = lowering.now(text_of(lowering, std::move(value)));
  std::vector<Node> values = initial_leaves(lowering, leaves);
  int offset = 0;
  for (const std::size_t i : visible(leaves)) {
    const int own = leaves[i].scalar.length;
    Node piece =
        invoke(lowering, "part", {text, integer(*length), integer(std::exchange(offset, offset + own)), integer(own)});
    values[i] = leaf_after_move(lowering, leaves[i], {std::move(piece), {Letter::c, own}});
  }
  return values;
}

void write_all(Lowering& lowering, const Data& to, std::vector<Node> values) {
  Writes writes;
  for (std::size_t i = 0; i < values.size(); ++i) writes.emplace_back(i, std::move(values[i]));
  write(lowering, to, std::move(writes));
}

void add_corresponding(Lowering& lowering, const Data& to, const Data& from,
                       const std::map<std::string, std::string>& renamed, std::size_t first, Writes& writes) {
  for (const DataType::Component& own : to.type->components) {
    const auto is_own = [&](const auto& entry) { return to.type->component(entry.first) == &own; };
    const auto other_name = std::ranges::find_if(renamed, is_own);
    const DataType::Component* other =
        from.type->component(other_name == renamed.end() ? own.name : other_name->second);
    if (!other && own.is_of_bw && other_name == renamed.end()) {
      const auto alike = std::ranges::find(from.type->components, bare_name(own.name),
                                           [](const auto& c) { return bare_name(c.name); });
      other = alike == from.type->components.end() ? nullptr : &*alike;
    }
    if (!other) continue;
    const Data target = to.part(own);
    const Data source = from.part(*other);
    std::size_t leaf = first + own.first_leaf;
    if (!target.is_elementary() && !source.is_elementary()) {
      add_corresponding(lowering, target, source, {}, leaf, writes);
    } else {
      for (Node& value : leaves_after_move(lowering, source, *target.type, target.leaves))
        writes.emplace_back(leaf++, std::move(value));
    }
  }
}

void move_lines(Lowering& lowering, const Data& to, const Data& from,
                const std::function<void(const Data& line)>& add) {
  if (!to.lines || !from.lines) lowering.refuse(lowering.place, "a table can be assigned only to a table");
  if (to.lines->variable.index == from.lines->variable.index) return;
  clear(lowering, to);
  for_each_line(lowering, *from.lines, [&](const Data& line) { add(line); });
  restore_order(lowering, *to.lines);
}

}  // namespace

Data new_data(Lowering& lowering, const DataType* type, const std::string& name) {
  Data data{.type = type, .leaves = type->leaves, .span = lowering.place};
  if (type->is_table()) {
    data.lines = new_lines(lowering, type, name);
  } else {
    const auto variables = std::make_shared<std::vector<Node>>();
    for (const Leaf& leaf : type->leaves) variables->push_back(lowering.variable(leaf.held));
    data.read = [variables](std::size_t leaf) { return (*variables)[leaf]; };
    data.write = [variables, &lowering](Writes writes) {
      for (auto& [leaf, value] : writes) lowering.set((*variables)[leaf], std::move(value));
    };
    lowering.at_start([&] {
      for (const auto& [leaf, variable] : std::views::zip(type->leaves, *variables)) {
        if (leaf.held.is_text() && leaf.scalar.letter > Letter::n)
          lowering.set(variable, initial_value(lowering, leaf).node);
      }
    });
  }
  if (!name.empty()) data.targets.emplace_back(boolean(true), Target{name});
  return data;
}

Data data_of(Lowering& lowering, Value value) {
  const DataType* const type = lowering.keep({.leaves = {Leaf{"table_line", value.scalar, value.node.type}}});
  const Span span = value.node.span.file ? value.node.span : lowering.place;
  return {.type = type,
          .leaves = type->leaves,
          .span = span,
          .read = [node = lowering.now(std::move(value.node))](std::size_t) { return node; }};
}

Data snapshot(Lowering& lowering, const Data& data) {
  const auto values = std::make_shared<std::vector<Node>>();
  for (std::size_t i = 0; i < data.leaves.size(); ++i) values->push_back(lowering.now(data.read(i)));
  return {.type = data.type, .leaves = data.leaves, .span = data.span, .read = [values](std::size_t leaf) {
            return (*values)[leaf];
          }};
}

Value value_of(Lowering& lowering, const Data& data) {
  if (data.is_elementary()) return data.value();
  const std::optional<int> length = length_as_text(data.leaves);
  if (data.type->shape != Shape::structure || !length)
    lowering.refuse(data.span, "`{}` is not a single value", data.span.text());
  std::vector<Node> texts;
  for (const std::size_t i : visible(data.leaves)) texts.push_back(full_text_of(lowering, data.value(i)));
  return {invoke(lowering, "cut", {concatenation(lowering.scope, std::move(texts), data.span), integer(*length)}),
          {Letter::c, *length}};
}

void write(Lowering& lowering, const Data& to, Writes writes) {
  if (!to.write) lowering.refuse(to.span, "`{}` cannot be changed", to.span.text());
  // All are worked out before any is stored.
  for (auto& [leaf, value] : writes) value = lowering.now(std::move(value));
  to.write(std::move(writes));
}

Node leaf_after_move(Lowering& lowering, const Leaf& leaf, Value value) {
  const bool is_same_field = value.from && value.from->id == leaf.id;
  if (!is_same_field) lowering.written.insert(leaf.id);
  if (leaf.place == Place::row_request) {
    const bool is_copy = value.from && value.from->place == Place::row_request;
    (is_copy ? lowering.hindsight.copies_record : lowering.hindsight.computes_record) = true;
  }
  Value fitted = moved(lowering, std::move(value), leaf.scalar);
  const bool holds_only_some = leaf.held == date_type || leaf.held == time_type || leaf.held.alpha > 0;
  if (holds_only_some && fitted.node.type != leaf.held) lowering.hindsight.plain_leaves.insert(leaf.id);
  return held_in(lowering, std::move(fitted), leaf.held);
}

void store(Lowering& lowering, const Data& to, Value value) {
  if (to.type->shape > Shape::structure) lowering.refuse(to.span, "`{}` cannot take a single value", to.span.text());
  if (!to.is_elementary()) return write_all(lowering, to, leaves_from_text(lowering, std::move(value), to.leaves));
  lowering.written.insert(to.leaves.front().id);
  write_all(lowering, to, {leaf_after_move(lowering, to.leaves.front(), std::move(value))});
}

std::vector<Node> leaves_after_move(Lowering& lowering, const Data& from, const DataType& to,
                                    std::span<const Leaf> leaves) {
  if (to.shape == Shape::elementary) return {leaf_after_move(lowering, leaves.front(), value_of(lowering, from))};
  const std::vector<std::size_t> own = visible(leaves);
  const std::vector<std::size_t> others = visible(from.leaves);
  const auto pairs = std::views::zip(own, others);
  const bool is_alike = from.type->shape == Shape::structure && std::ranges::all_of(pairs, [&](const auto& pair) {
                          return go_together(from.leaves[std::get<1>(pair)].scalar, leaves[std::get<0>(pair)].scalar);
                        });
  if (!is_alike && !length_as_text(from.leaves))
    lowering.refuse(lowering.place, "the two sides have different types; assign components, or use MOVE-CORRESPONDING");
  if (!is_alike) return leaves_from_text(lowering, value_of(lowering, from), leaves);
  std::vector<Node> values = initial_leaves(lowering, leaves);
  for (const auto [mine, theirs] : pairs) values[mine] = leaf_after_move(lowering, leaves[mine], from.value(theirs));
  if (to.tie() && from.type->tie()) values.back() = from.read(from.leaves.size() - 1);
  return values;
}

void move(Lowering& lowering, const Data& to, const Data& from) {
  if (to.lines || from.lines)
    return move_lines(lowering, to, from, [&](const Data& line) { append_line(lowering, *to.lines, line); });
  if (to.is_elementary()) return store(lowering, to, value_of(lowering, from));
  write_all(lowering, to, leaves_after_move(lowering, from, *to.type, to.leaves));
}

void move_corresponding(Lowering& lowering, const Data& to, const Data& from,
                        const std::map<std::string, std::string>& renamed) {
  if (to.lines || from.lines) {
    return move_lines(lowering, to, from, [&](const Data& line) {
      const Data fresh = new_data(lowering, to.lines->type->line);
      move_corresponding(lowering, fresh, line, renamed);
      append_line(lowering, *to.lines, fresh);
    });
  }
  for (const Data* side : {&to, &from}) {
    if (side->type->shape != Shape::structure)
      lowering.refuse(side->span, "`{}` is not a structure", side->span.text());
  }
  Writes writes;
  add_corresponding(lowering, to, from, renamed, 0, writes);
  if (to.type->tie() && from.type->tie()) writes.emplace_back(*to.type->tie(), from.read(*from.type->tie()));
  write(lowering, to, std::move(writes));
}

void clear(Lowering& lowering, const Data& data) {
  if (data.lines) return remove_all_lines(lowering, *data.lines);
  if (data.is_elementary()) lowering.written.insert(data.leaves.front().id);
  write_all(lowering, data, initial_leaves(lowering, data.leaves));
}

Node is_initial(Lowering& lowering, const Data& data) {
  if (data.lines) return negation(has_line(*data.lines, integer(1)));
  std::vector<Node> differences;
  for (const std::size_t i : visible(data.leaves))
    differences.push_back(negation(equal(data.read(i), initial_value(lowering, data.leaves[i]).node)));
  return negation(any_of(std::move(differences)));
}

}  // namespace bwchain::abap
