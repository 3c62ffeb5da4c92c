#include "compiler/check/abap/filter.h"

#include "compiler/check/abap/conditions.h"
#include "compiler/check/abap/conversions.h"
#include "compiler/check/abap/declarations.h"
#include "compiler/check/abap/dictionary.h"
#include "compiler/check/abap/expressions.h"
#include "compiler/check/abap/frame.h"
#include "compiler/check/abap/influence.h"
#include "compiler/check/abap/latent_faults.h"
#include "compiler/check/abap/moves.h"
#include "compiler/check/expressions.h"
#include "compiler/check/joins.h"
#include "compiler/check/options.h"
#include "compiler/check/selections.h"
#include "compiler/check/table_statements.h"
#include "compiler/check/transformations.h"
#include "compiler/source/characters.h"
#include "stdlib/primitives/hash.h"

namespace bwchain::abap {
namespace {

/// A source field that the routine may restrict, by each spelling that it has for it.
struct Restricted {
  const Field* field = nullptr;
  std::set<std::string> spellings;
  const Table* ranges = nullptr;
};

const Field* field_spelt(const Schema& schema, std::string_view name) {
  const auto is_it = [&](const Field& field) {
    return !field.hidden && field.is_stored() && bare_name(field.name) == bare_name(name);
  };
  const auto found = std::ranges::find_if(schema.fields(), is_it);
  return schema.find(name) ? schema.find(name) : found == schema.fields().end() ? nullptr : &*found;
}

class Filter {
 public:
  Filter(Script& script, Dtp& dtp, const ast::Expression& call)
      : script_(script),
        dtp_(dtp),
        call_(call),
        file_(file_named(script, call)),
        routine_(routine_in(script, file_, "filter", call.span)) {}

  void check() {
    warn_of_unsorted_searches(script_, std::array{&file_});
    find_fields();
    const Table& all = table_of([&](Lowering& lowering) { run_routine(lowering); });
    for (Restricted& each : restricted_)
      each.ranges = &table_of([&](Lowering& lowering) { take_ranges(lowering, all, each); });
    keep_rows();
    spell_selection();
  }

 private:
  /// Those that its frame is named after, or that it spells out.
  void find_fields() {
    const auto add = [&](const std::string& name, const std::string& spelling) {
      const Field* const field = field_spelt(dtp_.source->package, name);
      if (!field) return false;
      const auto known = std::ranges::find(restricted_, field, &Restricted::field);
      (known == restricted_.end() ? restricted_.emplace_back(field) : *known).spellings.insert(spelling);
      return true;
    };
    constexpr std::string_view prefix = "compute_";
    if (routine_.name.starts_with(prefix) && add(routine_.name.substr(prefix.size()), "")) {
      own_name_ = in_capitals(routine_.name.substr(prefix.size()));
      add(routine_.name.substr(prefix.size()), own_name_);
    }
    std::string words;
    for (const std::vector<Statement>* block : {&file_.globals, &routine_.body}) {
      walk(std::span(*block), [&](const Statement& statement) {
        words += statement.verb;
        for (const Term& word : statement.words) {
          walk(word, [&](const Term& term) {
            words += ' ' + term.text;
            if (term.kind == Term::Kind::text || term.kind == Term::Kind::string) add(lower_case(term.text), term.text);
          });
        }
      });
    }
    if (restricted_.empty())
      script_.refuse(routine_.span, mistakes::abap_wrong,
                     fmt::format("the routine names no field of `{}` for l_t_range-fieldname", dtp_.source->name));
    if (restricted_.size() == 1) restricted_.front().spellings.insert("");
    dtp_.filter_text = fmt::format("abap routine {:08x}", static_cast<std::uint32_t>(key_hash(words)));
  }

  /// A kernel of one pass after another, which `body` gives its statements.
  void lower(Scope& scope, const std::function<void(Lowering&)>& body) const {
    scope.function.body = lower_with_hindsight(scope, [&](Lowering& lowering) {
      lowering.place = routine_.span;
      return lowering.whole_routine(lowering.block([&] { body(lowering); }));
    });
  }

  const Table& table_of(const std::function<void(Lowering&)>& fill) {
    Scope scope(script_, script_.new_function("filter routine", routine_.span));
    lower(scope, fill);
    return script_.program.queries.emplace_back(Table{.name = "l_t_range",
                                                      .facet = Table::Facet::query,
                                                      .query = &scope.function,
                                                      .schema = *scope.function.result_schema()});
  }

  static Lines result_lines(Lowering& lowering, const DataType* line, const std::string& name = "") {
    lowering.scope.function.variables[ir::result_variable].schema = lowering.schema_of(*line);
    return {lowering.scope.variable(ir::result_variable), lowering.table_of(line), name};
  }

  static Lines lines_from(Lowering& lowering, const Table& table, const DataType* line) {
    const Lines lines = new_lines(lowering, lowering.table_of(line), "");
    lowering.emit(read_all(lowering.scope, {.schema = &table.schema, .table = &table}, lines.variable));
    return lines;
  }

  static const DataType* selection_line(Lowering& lowering) {
    return dictionary_type(lowering, {.text = "rssdlrange"}, "");
  }

  /// Its bounds are held as the field is, so that comparing them takes no conversion.
  static const DataType* range_line_of(Lowering& lowering, const Field& field) {
    DataType line = *range_line(lowering, scalar_of(field.type), "");
    line.leaves[2].held = line.leaves[3].held = field.type;
    return lowering.keep(std::move(line));
  }

  void run_routine(Lowering& lowering) {
    Globals globals;
    globals.add(script_, file_);
    Frame frame(lowering, globals, routine_, false);
    const Lines ranges = result_lines(lowering, selection_line(lowering), "l_t_range");
    lowering.data["l_t_range"] = table_data(ranges, routine_.span);
    lowering.data["l_t_range header"] = lowering.header_lines["l_t_range"] =
        new_data(lowering, &ranges.line(), "l_t_range header");
    frame.offer_variable("l_idx", integer_scalar);
    frame.offer_variable("p_subrc", integer_scalar);
    if (!own_name_.empty())
      frame.offer_data("i_fieldnm", [&] { return data_of(lowering, text_literal(lowering, own_name_)); });
    frame.run();
    frame.abort_if_asked();
    frame.for_each_message(
        [&](const Data&, const Node& text, const Node&) { lowering.emit(make(Op::warn, {}, routine_.span, text)); });
    for_each_line(lowering, ranges, [&](const Data& line) {
      std::vector<Node> cases;
      cases.reserve(restricted_.size());
      for (const Restricted& each : restricted_) cases.push_back(is_for(lowering, line, each));
      Node message =
          concatenation(lowering.scope,
                        {lowering.text("l_t_range has a line for `"), part(lowering, line, "fieldname"),
                         lowering.text("`, which the routine does not spell out as a field of " + dtp_.source->name)},
                        {});
      lowering.emit(when(negation(any_of(std::move(cases))), make(Op::abort, {}, routine_.span, std::move(message))));
    });
  }

  static Node part(Lowering& lowering, const Data& line, std::string_view name) {
    return text_of(lowering, component_of(lowering, line, name, lowering.place).value());
  }

  static Node is_for(Lowering& lowering, const Data& line, const Restricted& restricted) {
    std::vector<Node> cases;
    cases.reserve(restricted.spellings.size());
    for (const std::string& spelling : restricted.spellings)
      cases.push_back(equal(part(lowering, line, "fieldname"), lowering.text(spelling)));
    return any_of(std::move(cases));
  }

  static void take_ranges(Lowering& lowering, const Table& all, const Restricted& restricted) {
    const Lines own = result_lines(lowering, range_line_of(lowering, *restricted.field));
    for_each_line(lowering, lines_from(lowering, all, selection_line(lowering)), [&](const Data& line) {
      lowering.when(is_for(lowering, line, restricted), [&] {
        const Node option = lowering.now(part(lowering, line, "option"));
        const Node is_pattern = either(equal(option, lowering.text("CP")), equal(option, lowering.text("NP")));
        if (!restricted.field->type.is_text())
          lowering.require(negation(is_pattern), "sapsql_in_itab_illegal_option",
                           "only a char field can be selected by a pattern");
        std::vector<Node> values;
        for (const Leaf& leaf : own.line().leaves) {
          const Node text = lowering.now(part(lowering, line, leaf.name));
          values.push_back(held_in(lowering, moved(lowering, string_value(text), leaf.scalar), leaf.held));
        }
        lowering.emit(append(own.variable, std::move(values)));
      });
    });
  }

  void keep_rows() {
    const Scope outside(script_, script_.new_function("settings", call_.span));
    RowKernel kernel(outside, "filter", dtp_.source->package, call_.span);
    Hindsight hindsight;
    Lowering lowering(kernel.scope, hindsight);
    lowering.place = routine_.span;
    Node meets = boolean(true);
    Node preparations = lowering.block([&] {
      for (const Restricted& each : restricted_) {
        const Lines ranges = lines_from(lowering, *each.ranges, range_line_of(lowering, *each.field));
        const Value value{field_of(kernel.row, *each.field), scalar_of(each.field->type)};
        meets = both(std::move(meets), lowering.captured([&] { return is_in_range(lowering, value, ranges, true); }));
      }
    });
    // What it takes is known only when it runs.
    script_.filters[&dtp_] = nothing();
    kernel.keeping(
        may_send_deletions(*dtp_.source) ? sparing_deletions(meets, kernel.row, dtp_.path.front()->source_key) : meets);
    ir::Function& function = kernel.scope.function;
    function.body = statement(Op::abap, filter_routine,
                              in_order(lowering.whole_routine(std::move(preparations)), std::move(function.body)));
    function.body.span = routine_.span;
    dtp_.filter = &function;
  }

  static Node spelt_range(Lowering& lowering, const Field& field, const Data& line) {
    const Node name = lowering.text(spelt_name(field.name));
    const auto bound = [&](std::size_t leaf) { return spelt_value(lowering.scope, line.read(leaf)); };
    const auto joined = [&](std::vector<Node> parts) { return concatenation(lowering.scope, std::move(parts), {}); };
    Node text = joined({name, lowering.text(" == "), bound(2)});
    for (const auto& [option, sign] : {std::pair("NE", "!="),
                                       {"LT", "<"},
                                       {"LE", "<="},
                                       {"GT", ">"},
                                       {"GE", ">="},
                                       {"CP", "like"},
                                       {"NP", "not like"},
                                       {"BT", "between"},
                                       {"NB", "not between"}}) {
      std::vector<Node> parts{name, lowering.text(fmt::format(" {} ", sign)), bound(2)};
      if (std::string_view(sign).ends_with("between")) parts.insert(parts.end(), {lowering.text(" and "), bound(3)});
      text = choice(equal(part(lowering, line, "option"), lowering.text(option)), joined(std::move(parts)),
                    std::move(text));
    }
    return lowering.now(std::move(text));
  }

  /// In the script's own language, as a request records it.
  void spell_selection() {
    Scope scope(script_, script_.new_function("selection", call_.span));
    Hindsight hindsight;
    Lowering lowering(scope, hindsight);
    lowering.place = routine_.span;
    const Node whole = lowering.variable(string_type);
    const auto add = [&](const Node& list, std::string_view joint, const Node& item) {
      lowering.set(list, choice(is_zero(list), item, concatenation(scope, {list, lowering.text(joint), item}, {})));
    };
    Node steps = lowering.block([&] {
      for (const Restricted& each : restricted_) {
        const Node included = lowering.variable(string_type);
        const Node excluded = lowering.variable(string_type);
        for_each_line(lowering, lines_from(lowering, *each.ranges, range_line_of(lowering, *each.field)),
                      [&](const Data& line) {
                        const Node text = spelt_range(lowering, *each.field, line);
                        lowering.choose(
                            equal(part(lowering, line, "sign"), lowering.text("E")),
                            [&] { add(excluded, " or ", text); }, [&] { add(included, " or ", text); });
                      });
        for (const auto& [list, start] : {std::pair(included, "("), {excluded, "not ("}})
          lowering.when(negation(is_zero(list)), [&] {
            add(whole, " and ",
                lowering.now(concatenation(scope, {lowering.text(start), list, lowering.text(")")}, {})));
          });
      }
    });
    dtp_.selection = &give_value(scope, in_order(lowering.whole_routine(std::move(steps)), whole));
  }

  Script& script_;
  Dtp& dtp_;
  const ast::Expression& call_;
  const File& file_;
  const Routine& routine_;
  std::string own_name_;
  std::vector<Restricted> restricted_;
};

}  // namespace

void check_filter(Script& script, Dtp& dtp, const ast::Expression& call) { Filter(script, dtp, call).check(); }

}  // namespace bwchain::abap
