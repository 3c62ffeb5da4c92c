#include "compiler/check/abap/routines.h"

#include <ranges>

#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/dictionary.h"
#include "compiler/check/abap/entries.h"
#include "compiler/check/abap/frame.h"
#include "compiler/check/abap/lines.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/influence.h"
#include "compiler/program/operations.h"

namespace bwchain::abap {
namespace {

using Ending = Frame::Ending;
using RoutineKind = PackageRoutine::Kind;

Node reversed_with(const Node& row, const Field& field, Node value) {
  return field.is_negated_in_reversals() ? make(Op::reversed, field.type, {}, std::move(value), row) : value;
}

/// A record type whose leaves are held as the package holds them.
const DataType* as_in_package(Lowering& lowering, const Object& object) {
  DataType type = *record_type(lowering, object);
  for (const auto& [leaf, field] : std::views::zip(type.leaves, object.package.fields())) leaf.held = field.type;
  return lowering.keep(std::move(type));
}

Data source_fields(Lowering& lowering, const Object& source, const Node& row) {
  const DataType* const type = as_in_package(lowering, source);
  const auto read = [&source, row](std::size_t leaf) {
    if (leaf >= source.package.size()) return integer(1);
    return reversed_with(row, source.package[leaf], field_of(row, source.package[leaf]));
  };
  return {.type = type, .leaves = type->leaves, .read = read};
}

/// An error in MONITOR makes a skipped record faulty.
void finish_field_routine(Lowering& lowering, Frame& frame, const Node& is_skipped, Span span) {
  frame.abort_if_asked();
  frame.for_each_message([&](const Data&, const Node& text, const Node& is_error) {
    lowering.choose(
        both(is_skipped, is_error), [&] { lowering.emit(make(Op::fail, {}, span, text)); },
        [&] { lowering.emit(make(Op::warn, {}, span, text)); });
  });
}

/// A package of the kernel, and the table that the routine sees, which is the same unless that needs other leaves.
class Package {
 public:
  Package(Lowering& lowering, std::uint32_t variable, const Object& object, const std::string& name)
      : lowering_(lowering),
        own_{lowering.scope.variable(variable), lowering.table_of(record_type(lowering, object)), name},
        seen_(own_) {
    const DataType* const stored = as_in_package(lowering, object);
    if (!std::ranges::equal(stored->leaves, own_.line().leaves, {}, &Leaf::held, &Leaf::held)) {
      seen_ = new_lines(lowering, own_.type, name);
      own_ = {own_.variable, lowering.table_of(stored)};
    }
    own_.variable.schema = lowering.schema_of(own_.line());
    if (!is_copied()) seen_ = own_;
    if (is_copied() && variable == ir::package_variable) copy(own_, seen_);
  }

  const Lines& lines() const { return seen_; }
  void write_back() const {
    if (is_copied()) copy(seen_, own_);
  }

 private:
  bool is_copied() const { return seen_.variable.index != own_.variable.index; }

  void copy(const Lines& from, const Lines& to) const {
    remove_all_lines(lowering_, to);
    for_each_line(lowering_, from, [&](const Data& line) {
      Node row = lowering_.block([&] {
        std::vector<Node> values;
        for (const auto& [leaf, place] : std::views::zip(to.line().leaves, std::views::iota(0U))) {
          Value value = line.value(place);
          value.node.span = lowering_.place;
          values.push_back(held_in(lowering_, std::move(value), leaf.held));
        }
        lowering_.emit(append(to.variable, std::move(values)));
      });
      lowering_.emit(statement(Op::guard, 0, line.read(0).in.front(), std::move(row)));
    });
  }

  Lowering& lowering_;
  Lines own_;
  Lines seen_;
};

void offer_package(Lowering& lowering, Frame& frame, const Package& package, const std::string& side) {
  const Lines& lines = package.lines();
  lowering.data[lines.name] = table_data(lines, lowering.place);
  frame.offer(fmt::format("<{}_fields>", side),
              [&lowering, &lines](const Term& name) { declare_field_symbol(lowering, name, &lines.line()); });
  frame.offer(side + "_fields", [&lowering, &lines](const Term& name) { declare_data(lowering, name, &lines.line()); });
  if (side != "source") return;
  // The start routines of 3.x have the package with a header line.
  for (const char* const old_name : {"data_package", "datapak"}) {
    frame.offer(old_name, [&lowering, &lines](const Term& name) {
      lowering.data[name.text + " header"] = lowering.header_lines[name.text] =
          new_data(lowering, &lines.line(), name.text + " header");
      lowering.data[name.text] = table_data(lines, name.span);
    });
  }
}

void offer_package_number(Lowering& lowering, Frame& frame, Globals& globals, const Routine& routine) {
  frame.offer_data("datapackid", [&] {
    const Scalar scalar{Letter::n, 6};
    lowering.keeps = [&](const std::string&) { return globals.table_for(lowering.script, routine.span.place()); };
    const Lines passes = new_lines(lowering, lowering.table_of(lowering.elementary(integer_scalar)), "datapackid");
    lowering.keeps = nullptr;
    Data number = new_data(lowering, lowering.elementary(scalar));
    lowering.at_start([&] {
      lowering.emit(append(passes.variable, {integer(0)}));
      store(lowering, number, integer_value(line_count(passes)));
    });
    number.write = nullptr;
    return number;
  });
  frame.offer_data("segid", [&] { return data_of(lowering, integer_value(integer(1))); });
}

/// An error for a RECNO makes that record faulty.
void tell_messages(Lowering& lowering, Frame& frame, const Lines& package, Span span) {
  frame.abort_if_asked();
  frame.for_each_message([&](const Data& message, const Node& text, const Node& is_error) {
    const Node record = lowering.now(component_of(lowering, message, "recno", span).read(0));
    const auto blame = [&] {
      const Lines blamed = new_lines(lowering, package.type, "");
      std::vector<Node> values = initial_values(*blamed.variable.schema);
      values.back() = record;
      lowering.emit(append(blamed.variable, std::move(values)));
      lowering.emit(statement(Op::guard, 0, line_at(lowering, blamed, line_count(blamed)).read(0).in.front(),
                              make(Op::fail, {}, span, text)));
    };
    lowering.choose(both(is_error, less(integer(0), record)), blame,
                    [&] { lowering.emit(make(Op::warn, {}, span, text)); });
  });
}

/// A DataSource's own field for the mode decides it.
void follow_mode_field(Lowering& lowering, const Object& source, const Lines& package) {
  if (!source.mode_field || source.mode_field->type != record_mode_type ||
      !lowering.written.contains(source.name + "." + source.mode_field->name))
    return;
  for_each_line(lowering, package, [&](const Data& line) {
    const std::size_t mode = source.package.size() - 1;
    write(
        lowering, line,
        {{mode, leaf_after_move(lowering, line.leaves[mode], line.value(source.schema.index_of(*source.mode_field)))}});
  });
}

bool could_tell_packages(const Term& word) {
  constexpr std::string_view names[] = {
      "source_package", "result_package", "data_package", "datapak", "datapackid", "monitor", "sy"};
  return std::ranges::any_of(names, [&](std::string_view name) { return mentions(word, name); });
}

/// It deletes by conditions, and at most fills some ranges for them.
bool only_filters(const Routine& routine) {
  constexpr std::string_view preparing[] = {"=", "move", "append", "clear", "refresh"};
  return std::ranges::all_of(routine.body, [&](const Statement& statement) {
    const Terms terms = statement.terms();
    const bool deletes = statement.verb == "delete" && terms.has("where") && !terms.has("from") && !terms.has("to");
    if (deletes) return std::ranges::none_of(terms.from("where").all(), could_tell_packages);
    return is_declaration(statement) ||
           (std::ranges::contains(preparing, statement.verb) && std::ranges::none_of(terms.all(), could_tell_packages));
  });
}

/// What the runtime must know to keep a `D` record that the routine drops.
void note_drops(PackageRoutine& routine, const Object& given, const std::set<std::string>& written) {
  Transformation::Stage& stage = routine.stage;
  const TableInfluence input = source_influence(given);
  const TableInfluence output = influence_after(*stage.kernel, stage.makes_rows, input, input);
  const auto is_key = [&](const std::string& name) {
    return std::ranges::contains(routine.key, name, [&](std::uint32_t field) { return given.package[field].name; });
  };
  stage.abap->drops_by_values =
      routine.may_see_deletions && std::ranges::any_of(output.presence.causes, [&](const Cause& cause) {
        return cause.kind == Cause::Kind::field && !is_key(cause.name);
      });
  stage.abap->makes_keys = stage.makes_rows || std::ranges::any_of(routine.key, [&](std::uint32_t field) {
                             return written.contains(given.name + "." + given.package[field].name);
                           });
}

}  // namespace

bool keeps_tables(const ir::Function& kernel) {
  return ir::contains(kernel.body, [](const Node& node) { return node.op == Op::keep_table; });
}

Node field_routine(Scope& scope, Globals& globals, const Transformation& transformation, const ast::Expression& call,
                   const Node& source_row, const Field& field) {
  const Routine& routine = routine_in(scope.script, file_named(scope.script, call), field.name, call.span);
  const Node value = scope.variable(scope.new_variable(ir::Variable::Role::value, field.type));
  const Node is_skipped = scope.variable(scope.new_variable(ir::Variable::Role::value, bool_type));
  Node run = lower_with_hindsight(scope, [&](Lowering& lowering) {
    Frame frame(lowering, globals, routine, true);
    frame.allow(Ending::skip_value);
    frame.allow(Ending::skip_record);
    frame.offer_types("sc", *transformation.source);
    frame.offer_types("tg", *transformation.target);
    for (const char* const name : {"source_fields", "comm_structure", "tran_structure"})
      frame.offer_data(name, [&] { return source_fields(lowering, *transformation.source, source_row); });
    frame.offer_variable("returncode", integer_scalar);
    const Data result = declare_data(lowering, {Term::Kind::name, "result", routine.span},
                                     lowering.elementary(scalar_of(field.type), "result"));
    const Node kept = lowering.variable(field.type);
    const Node skips = lowering.variable(bool_type);
    Node body = lowering.block([&] {
      frame.run();
      lowering.set(skips,
                   either(frame.has_ended(Ending::skip_record), negation(is_zero(frame.number_in("returncode")))));
      finish_field_routine(lowering, frame, skips, routine.span);
      lowering.when(negation(either(skips, frame.has_ended(Ending::skip_value))), [&] {
        Value own = result.value();
        own.node.span = routine.span;
        // Its text may lie in a table that the next record empties.
        lowering.emit(statement(Op::assign, kept.index, held_in(lowering, std::move(own), field.type)));
      });
    });
    Node node = statement(Op::abap, source_row.index, lowering.whole_routine(std::move(body)),
                          statement(Op::let, value.index, reversed_with(source_row, field, kept)),
                          statement(Op::let, is_skipped.index, skips));
    node.span = routine.span;
    node.schema = source_row.schema;
    return node;
  });
  Node rule = in_order(std::move(run), when(is_skipped, scope.around.skip()), value);
  rule.span = call.span;
  return rule;
}

void package_routine(Scope& scope, Globals& globals, PackageRoutine& traits, const ast::Expression& call) {
  Transformation& transformation = traits.transformation;
  Transformation::Stage& stage = traits.stage;
  const bool is_end = traits.kind == RoutineKind::end;
  const Object& given = is_end ? *transformation.target : *transformation.source;
  const Object& made = traits.kind == RoutineKind::start ? given : *transformation.target;
  const std::string name = stage.name.substr(0, stage.name.find(' ')) + "_routine";
  const Routine& routine = routine_in(scope.script, file_named(scope.script, call), name, call.span);
  std::set<std::string> written;
  scope.function.body = lower_with_hindsight(scope, [&](Lowering& lowering) {
    Frame frame(lowering, globals, routine, true);
    frame.offer_types("sc", *transformation.source);
    frame.offer_types("tg", *transformation.target);
    offer_package_number(lowering, frame, globals, routine);
    Node body = lowering.block([&] {
      const Package input(lowering, ir::package_variable, given, is_end ? "result_package" : "source_package");
      const Package output = stage.makes_rows ? Package(lowering, ir::result_variable, made, "result_package") : input;
      offer_package(lowering, frame, input, is_end ? "result" : "source");
      if (stage.makes_rows) offer_package(lowering, frame, output, "result");
      if (traits.kind != RoutineKind::start)
        lowering.set(lowering.last_record = lowering.variable(int_type), line_count(input.lines()));
      frame.run();
      if (traits.kind == RoutineKind::start) follow_mode_field(lowering, given, output.lines());
      tell_messages(lowering, frame, output.lines(), routine.span);
      output.write_back();
    });
    written = lowering.written;
    Node node = statement(Op::abap, stage.makes_rows ? ir::result_variable : ir::package_variable,
                          lowering.whole_routine(std::move(body)));
    node.span = routine.span;
    return node;
  });

  const auto is_written = [&](const Field& field) { return written.contains(made.name + "." + field.name); };
  for (const Field& field : made.schema.fields()) {
    if (traits.kind != RoutineKind::start && is_written(field))
      transformation.writes[made.schema.index_of(field)] = true;
  }
  stage.changes_rows = ir::contains(scope.function.body, [](const Node& node) {
    return node.op == Op::with_line && node.in[0].index == ir::package_variable;
  });
  stage.keeps_data = keeps_tables(scope.function);
  stage.sees_package = !only_filters(routine);
  stage.abap = {.sets_modes = is_written(made.package.fields().back())};
  note_drops(traits, given, written);
}

}  // namespace bwchain::abap
