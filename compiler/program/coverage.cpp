#include "compiler/program/coverage.h"

#include <fmt/format.h>

#include <bit>

#include "compiler/program/marks.h"
#include "stdlib/primitives/cells.h"

namespace bwchain {
namespace {

using ir::Mark;
using ir::Node;
using ir::Op;
using Place = Coverage::Place;

bool note_visit(NativeContext* /*context*/, Datum* arguments) {
  std::atomic<bool>& is_reached = std::bit_cast<Place*>(arguments[0].integer())->is_reached;
  // Threads that only read do not fight over the cache line.
  if (!is_reached.load(std::memory_order_relaxed)) is_reached = true;
  return true;
}

const Builtin visit{.name = "$visit", .result = int_type, .native = note_visit};

/// The start of its text, for a message.
std::string spelling(Span span) {
  constexpr std::size_t longest = 60;
  const std::string_view line = span.text().substr(0, span.text().find_first_of("\r\n"));
  return shown_cell(line.substr(0, line.find_last_not_of(" \t{") + 1), longest);
}

/// Finds the places of one unit.
class Marker {
 public:
  explicit Marker(Coverage::Unit& unit) : unit_(unit) {}

  /// Makes `node` a place, and goes on inside it.
  void enter(Node& node, Span span, std::string if_missed, const Place* outer, bool is_rule = false) {
    Place& place = unit_.places[{span.begin, std::move(if_missed)}];
    place.line = span.place();
    place.is_rule = is_rule;
    place.outer = outer;
    search(node, &place);

    Node note{.op = Op::native, .type = int_type, .native = &visit};
    note.in.push_back(
        {.op = Op::constant, .type = int_type, .constant = Datum::of_number(std::bit_cast<std::int64_t>(&place))});
    Node noted{.op = Op::sequence, .type = node.type};
    noted.in.push_back(std::move(note));
    noted.in.push_back(std::move(node));
    node = std::move(noted);
  }

  void search(Node& node, const Place* outer) {
    const auto way = [&](std::size_t operand, std::string_view if_missed) {
      enter(node.in[operand], node.span, fmt::format("{} {}", spelling(node.span), if_missed), outer);
    };
    const Mark mark = mark_of(node);
    if (node.op == Op::rule) {
      return enter(node.in[0], node.span, fmt::format("the rule for `{}` never runs", node.constant.text()), outer,
                   true);
    }
    if (mark != Mark::none && mark != Mark::success && node.op != Op::sequence) search(node.in[0], outer);
    switch (mark) {
      case Mark::branch: return branch(node, outer);
      case Mark::filter: way(1, "is never false"); return way(2, "is never true");
      case Mark::deletion: way(1, "never deletes a row"); return way(2, "never keeps a row");
      case Mark::fallback: return way(1, "never falls back");
      case Mark::arm: return way(0, "is never taken");
      case Mark::no_arm: return way(0, "never meets a value that has no arm");
      case Mark::loop: return way(0, "never runs its body");
      case Mark::none:
      case Mark::success:
      case Mark::function:
        for (Node& operand : node.in) search(operand, outer);
    }
  }

 private:
  void branch(Node& choice, const Place* outer) {
    const Span condition = choice.in[0].span;
    enter(choice.in[1], condition, spelling(condition) + " is never true", outer);
    enter(choice.in[2], condition, spelling(condition) + " is never false", outer);
  }

  Coverage::Unit& unit_;
};

}  // namespace

void Coverage::add(Program& program) {
  std::map<const ir::Function*, ir::Function*> changeable;
  for (ir::Function& function : program.functions) changeable[&function] = &function;
  std::map<const SourceFile*, std::filesystem::path> paths;
  const auto marker = [&](Span span, std::string name) {
    const auto [path, is_new] = paths.try_emplace(span.file);
    if (is_new) path->second = std::filesystem::weakly_canonical(span.file->name());
    Unit& unit = units_[{path->second, span.begin}];
    unit.name = std::move(name);
    unit.line = span.place();
    return Marker(unit);
  };

  for (const Transformation& transformation : program.transformations) {
    Marker own =
        marker(transformation.span, fmt::format("{} -> {}", transformation.source->name, transformation.target->name));
    for (const Transformation::Stage& stage : transformation.stages) {
      ir::Function& kernel = *changeable.at(stage.kernel);
      if (stage.name == "rules") {
        own.search(kernel.body, nullptr);
      } else {
        own.enter(kernel.body, kernel.span, fmt::format("the {} never runs", stage.name), nullptr);
      }
    }
  }
  for (const Dtp& dtp : program.dtps) {
    if (dtp.filter) marker(dtp.span, "filter of " + dtp.name).search(changeable.at(dtp.filter)->body, nullptr);
  }
  for (ir::Function& function : program.functions) {
    const bool is_of_script = function.span.file && !function.span.file->folder().empty();
    if (!is_of_script || mark_of(function.body) != Mark::function) continue;
    marker(function.span, "function " + function.name)
        .enter(function.body, function.span, fmt::format("`{}` is never called", function.name), nullptr);
  }
}

}  // namespace bwchain
