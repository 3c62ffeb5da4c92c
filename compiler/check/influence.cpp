#include "compiler/check/influence.h"

#include <algorithm>
#include <array>

#include "compiler/check/abap/influence.h"
#include "compiler/check/nodes.h"
#include "compiler/check/package_loops.h"
#include "compiler/check/reads.h"
#include "compiler/program/operations.h"
#include "compiler/program/values.h"

namespace bwchain::check {
namespace {

using ir::Node;
using ir::Op;

/// A value, a row of `table`, or the table itself.
struct Fact {
  Influence influence{.is_set = true};
  std::optional<Datum> constant;
  std::shared_ptr<TableInfluence> table;
};

bool is_independent(Degree degree) { return degree <= Degree::independent; }

Degree degree_of_sum(Degree left, Degree right) {
  if (left == Degree::zero || right == Degree::zero) return std::max(left, right);
  return left == right ? left : Degree::other;
}

/// An abstract run of one call or kernel. Branches that constants rule out are passed over, so that a function's
/// lookups count only where a call can reach them.
class Trace {
 public:
  struct Shared {
    std::vector<const ir::Function*> stack;
    Arena texts;
    std::shared_ptr<TableInfluence> source;
    TableReader read;
    std::vector<TableInfluence> kept;
    /// Once these are used up, calls are judged by all that they could read.
    std::size_t steps_left = 2'000'000;
    std::size_t depth = 0;
  };

  Trace(const ir::Function& function, Shared& shared, Span call)
      : variables(function.variables.size()),
        function_(function),
        shared_(shared),
        call_(call),
        routine_(function.span),
        left_to_(function.label_count) {
    for (Fact& variable : variables) variable.influence.is_set = false;
  }

  Fact run(const Node& node) {
    spend(1);
    ++shared_.depth;
    Fact fact = dispatch(node);
    --shared_.depth;
    return fact;
  }

  std::vector<Fact> variables;

 private:
  /// The variables and labels that a piece of code names.
  struct Reach {
    std::set<std::uint32_t> variables;
    std::set<std::uint32_t> labels;
  };

  void spend(std::size_t steps) { shared_.steps_left -= std::min(steps, shared_.steps_left); }

  Fact dispatch(const Node& node) {
    switch (node.op) {
      case Op::constant: return constant(node.constant, node.type);
      case Op::variable: return variables[node.index];
      case Op::now: return caused_by({Cause::Kind::clock, "today", place(node)});
      case Op::field: return field(node);
      case Op::convert:
      case Op::convert_key: return conversion(node);
      case Op::add:
      case Op::subtract:
      case Op::multiply:
      case Op::divide: return arithmetic(node);
      case Op::equal:
      case Op::less:
      case Op::negation: return test(node);
      case Op::call: return call(node);
      case Op::attempt: return attempt(node);
      case Op::sequence: return sequence(node);
      case Op::choice: return choice(node);
      case Op::let: variables[node.index] = run(node.in[0]); return {};
      case Op::assign: return assign(node);
      case Op::block: return block(node);
      case Op::leave: return leave(node);
      case Op::loop: return repeat(node.in[0], {});
      case Op::rule: return rule(node);
      case Op::temporary:
      case Op::row_at: return run(node.in[0]);
      case Op::source_of: return {.table = shared_.source};
      case Op::guard: return pass(node.in[0].index, [&] { return under({}, node.in[1]); });
      case Op::fail: widen(faults_, {.is_set = true}, control()); [[fallthrough]];
      case Op::abort: is_reached_ = false; return {};
      case Op::warn: return {};
      case Op::abap: return abap_routine(node);
      default: return table_operation(node);
    }
  }

  Span place(const Node& node) const { return call_.file ? call_ : node.span; }

  static Fact constant(Datum value, Type type) {
    Fact fact{.constant = value};
    if (is_initial(value, type)) fact.influence.degree = Degree::zero;
    return fact;
  }

  static Fact caused_by(Cause cause) { return {.influence = {.is_set = true, .causes = {std::move(cause)}}}; }

  Influence other_records(Span span = {}) const {
    return caused_by({Cause::Kind::package, "package", span.file ? span : routine_}).influence;
  }

  /// Runs what a routine does for one row or group of its package.
  template <typename Body>
  Fact pass(std::uint32_t row, const Body& body) {
    loops_.enter(row, open_blocks_);
    Fact result = body();
    loops_.leave();
    return result;
  }

  Fact mixture(std::span<const Node> nodes) {
    Fact result;
    for (const Node& node : nodes) {
      const Fact operand = run(node);
      mix_in(result.influence, operand.influence);
    }
    return result;
  }

  /// The conditions under which the current statement runs.
  Influence control() const {
    Influence all = control_;
    for (const std::uint32_t label : open_blocks_) {
      if (const std::optional<Influence>& condition = left_to_[label]) mix_in(all, *condition);
    }
    return all;
  }

  static void widen(Influence& target, Influence value, const Influence& condition) {
    mix_in(value, condition);
    target.join(value);
  }

  Fact field(const Node& node) {
    const Fact row = run(node.in[0]);
    if (!row.table || node.index >= row.table->fields.size()) return {.influence = row.influence};
    Fact value{.influence = row.table->fields[node.index]};
    value.influence.is_set = true;
    mix_in(value.influence, row.influence);
    return value;
  }

  Fact conversion(const Node& node) {
    Fact value = run(node.in[0]);
    if (const std::optional<Datum> known = std::exchange(value.constant, std::nullopt)) {
      if (const Outcome<Datum> fit = convert(*known, node.in[0].type, node.type, shared_.texts)) value.constant = *fit;
    }
    if (!node.type.is_number() && !is_independent(value.influence.degree)) value.influence.degree = Degree::other;
    return value;
  }

  Fact arithmetic(const Node& node) {
    Influence left = run(node.in[0]).influence;
    return {.influence = influence_of_arithmetic(node.op, std::move(left), run(node.in[1]).influence)};
  }

  Fact abap_routine(const Node& node) {
    const auto call = [&](const Node& call_node, std::vector<Influence> arguments) {
      std::vector<Fact> facts;
      facts.reserve(arguments.size());
      for (Influence& argument : arguments) facts.push_back({.influence = std::move(argument)});
      const Influence earlier = std::exchange(faults_, {});
      Influence result = call_with(call_node, std::move(facts)).influence;
      mix_in(result, std::exchange(faults_, earlier));
      return result;
    };
    const auto read = [&](const Node& reading) {
      const Fact rows = stored_rows(reading, {});
      return TableInfluence{rows.table ? rows.table->fields : std::vector<Influence>(), rows.influence};
    };
    abap::Results results =
        abap::influence_of(function_, node, *variables[ir::package_variable].table, {call, read, shared_.kept});
    for (std::size_t i = 0; i < results.values.size(); ++i) {
      results.values[i].is_set = true;
      variables[node.in[1 + i].index] = {.influence = std::move(results.values[i])};
    }
    if (results.values.empty())
      *variables[node.index == ir::result_variable ? node.index : ir::package_variable].table =
          std::move(results.table);
    return {};
  }

  Fact test(const Node& node) {
    const auto truth = [](bool holds) { return constant(Datum::of_number(holds ? 1 : 0), bool_type); };
    const Node& subject = node.in[0];
    // A `D` record has no values to follow.
    const bool asks_for_deletion = node.op == Op::equal && subject.op == Op::field &&
                                   subject.field().place == Place::row_mode && node.in[1].op == Op::constant &&
                                   node.in[1].constant.number == 'D';
    if (asks_for_deletion) return truth(false);
    const Fact left = run(subject);
    const Fact right = node.op == Op::negation ? truth(false) : run(node.in[1]);
    if (left.constant && right.constant) {
      const int order = compare(*left.constant, *right.constant, subject.type);
      return truth(node.op == Op::less ? order < 0 : order == 0);
    }
    Fact result;
    mix_in(result.influence, left.influence);
    mix_in(result.influence, right.influence);
    return result;
  }

  /// All that a function could depend on, whatever its arguments.
  Influence anything_read_by(const ir::Function& function, Span span) const {
    Influence all{.is_set = true};
    std::set<const ir::Function*> seen;
    walk_with_calls(function, seen, [&](const Node& node) {
      if (node.op == Op::now) all.causes.insert({Cause::Kind::clock, "today", span});
      const Table* table = node.access ? node.access->table : nullptr;
      if (table && !table->query)
        all.causes.insert({Cause::Kind::lookup, table->object ? table->object->name : table->name, span});
    });
    return all;
  }

  Fact call(const Node& node) {
    std::vector<Fact> arguments;
    arguments.reserve(node.in.size());
    for (const Node& argument : node.in) arguments.push_back(run(argument));
    return call_with(node, std::move(arguments));
  }

  Fact call_with(const Node& node, std::vector<Fact> arguments) {
    if (std::ranges::contains(shared_.stack, node.function) || shared_.steps_left == 0 ||
        shared_.depth > deepest_check) {
      Fact result;
      for (const Fact& argument : arguments) mix_in(result.influence, argument.influence);
      mix_in(result.influence, anything_read_by(*node.function, place(node)));
      return result;
    }
    spend(node.function->variables.size());
    Trace callee(*node.function, shared_, place(node));
    std::ranges::move(arguments, callee.variables.begin() + ir::first_parameter);
    shared_.stack.push_back(node.function);
    Fact result = callee.run(node.function->body);
    shared_.stack.pop_back();
    if (callee.faults_.is_set) widen(faults_, callee.faults_, control());
    result.influence.is_set = true;
    return result;
  }

  /// Runs code that may or may not run.
  Fact under(const Influence& condition, const Node& body) {
    const Influence outer = control_;
    mix_in(control_, condition);
    ++uncertainty_;
    Fact result = run(body);
    --uncertainty_;
    control_ = outer;
    if (!std::exchange(is_reached_, true)) result.influence.is_set = false;
    return result;
  }

  static Fact one_of(Fact first, const Fact& second, const Influence& condition) {
    first.constant.reset();
    first.influence.join(second.influence);
    first.influence.is_set = true;
    mix_in(first.influence, condition);
    return first;
  }

  Fact attempt(const Node& node) {
    const Influence earlier = std::exchange(faults_, {});
    const Fact first = under({}, node.in[0]);
    const Influence caught = std::exchange(faults_, earlier);
    return one_of(first, under(caught, node.in[1]), caught);
  }

  Fact choice(const Node& node) {
    const Fact condition = run(node.in[0]);
    if (condition.constant) return run(node.in[condition.constant->number ? 1 : 2]);
    const Fact then = under(condition.influence, node.in[1]);
    return one_of(then, under(condition.influence, node.in[2]), condition.influence);
  }

  Fact sequence(const Node& node) {
    Fact last;
    for (const Node& step : node.in) {
      if (is_reached_) last = run(step);
    }
    return last;
  }

  Fact assign(const Node& node) {
    const Fact value = run(node.in[0]);
    Fact& variable = variables[node.index];
    const bool is_certain = uncertainty_ == 0 && blocks_being_left_ == 0;
    variable.constant = is_certain ? value.constant : std::nullopt;
    widen(variable.influence, value.influence, control());
    if (loops_.carries_variable(node.index)) mix_in(variable.influence, other_records(node.in[0].span));
    changeable_.insert(node.index);
    return {};
  }

  /// A `skip` decides whether there is a row, and not what a rule gives it.
  Fact rule(const Node& node) {
    std::vector<std::uint32_t> outer = std::exchange(open_blocks_, {});
    Fact value = run(node.in[0]);
    open_blocks_ = std::move(outer);
    return value;
  }

  Fact block(const Node& node) {
    open_blocks_.push_back(node.index);
    run(node.in[0]);
    open_blocks_.pop_back();
    if (!std::exchange(left_to_[node.index], std::nullopt)) return {};
    --blocks_being_left_;
    is_reached_ = true;
    return {};
  }

  Fact leave(const Node& node) {
    const Influence condition = control();
    std::optional<Influence>& known = left_to_[node.index];
    if (!known) {
      known.emplace();
      ++blocks_being_left_;
    }
    widen(*known, loops_.is_cut_short_by(node.index) ? other_records() : Influence{.is_set = true}, condition);
    is_reached_ = false;
    return {};
  }

  Fact repeat(const Node& body, const Influence& condition) {
    Reach reach;
    ir::walk(body, [&](const Node& part) {
      if (names_variable(part.op)) reach.variables.insert(part.index);
      if (names_label(part.op)) reach.labels.insert(part.index);
    });
    for (const std::uint32_t index : reach.variables) {
      if (changeable_.contains(index)) variables[index].constant.reset();
    }
    std::size_t before = 0;
    do {
      before = state_size(reach);
      under(condition, body);
    } while (state_size(reach) > before);
    return {};
  }

  /// Grows with every widening.
  std::size_t state_size(const Reach& reach) const {
    const auto size = [](const Influence& i) {
      return i.is_set ? 2 + i.causes.size() + static_cast<std::size_t>(i.degree) - (i.copy_of ? 1 : 0) : 0;
    };
    std::size_t total = 0;
    for (const std::uint32_t label : reach.labels) total += left_to_[label] ? size(*left_to_[label]) : 0;
    for (const std::uint32_t index : reach.variables) {
      const Fact& variable = variables[index];
      total += size(variable.influence);
      if (!variable.table) continue;
      total += size(variable.table->presence);
      for (const Influence& field : variable.table->fields) total += size(field);
    }
    return total;
  }

  Fact stored_rows(const Node& node, std::span<const Node> keys) {
    Fact rows = mixture(keys);
    const Table& table = *node.access->table;
    if (shared_.read) {
      rows.table = std::make_shared<TableInfluence>(shared_.read(node));
      mix_in(rows.influence, rows.table->presence);
    } else if (table.query) {
      mix_in(rows.influence, anything_read_by(*table.query, place(node)));
    } else {
      rows.influence.causes.insert({Cause::Kind::lookup, table.object ? table.object->name : table.name, place(node)});
    }
    return rows;
  }

  void add_row(TableInfluence& table, std::span<const Node> values, const Influence& condition) {
    for (std::size_t i = 0; i < values.size(); ++i) widen(table.fields[i], run(values[i]).influence, condition);
    widen(table.presence, {.is_set = true}, control());
  }

  bool is_package(const Fact& table) const { return table.table == variables[ir::package_variable].table; }

  /// Marks what a pass over the package changes in a table that outlives it.
  void carry_over(TableInfluence& table, const Node& node) {
    constexpr std::array reshaping{Op::append, Op::upsert, Op::drop, Op::sort, Op::dedupe};
    if (!loops_.carries_table(table)) return;
    if (node.op == Op::set_field) widen(table.fields[node.index], table.fields[node.index], other_records(node.span));
    if (std::ranges::contains(reshaping, node.op)) widen(table.presence, other_records(node.span), {});
  }

  Fact count(const Node& node, const Fact& table) const {
    const Influence& presence = table.table->presence;
    Fact rows{.influence = {.is_set = true, .causes = presence.causes, .degree = presence.degree}};
    // A count without a place in the script only bounds a loop or a `skip`.
    if (is_package(table) && node.span.file) mix_in(rows.influence, other_records(node.span));
    return rows;
  }

  Fact for_rows(const Node& node, const Fact& table) {
    variables[node.index] = {.table = table.table};
    if (!is_package(table)) return repeat(node.in[3], Influence(table.table->presence));
    const Influence condition = loops_.would_repeat(node) ? other_records() : Influence{};
    return pass(node.index, [&] { return repeat(node.in[3], condition); });
  }

  Fact table_operation(const Node& node) {
    const std::span operands(node.in);
    if (node.op == Op::find || (node.op == Op::count && node.access)) return stored_rows(node, operands);
    if (shared_.read && node.native == &operations::environment_variable)
      return caused_by({Cause::Kind::environment, std::string(node.span.text()), place(node)});
    if (node.op == Op::new_table) {
      std::shared_ptr<TableInfluence>& table = variables[node.index].table;
      if (!table) table = std::make_shared<TableInfluence>();
      loops_.declare(*table);
      return {};
    }
    const bool works_on_table = node.op >= Op::find_local && node.op != Op::no_row;
    if (!works_on_table) return mixture(operands);

    const Fact subject = run(node.in[0]);
    if (!subject.table) return {.influence = subject.influence};
    TableInfluence& table = *subject.table;
    table.fields.resize(std::max(table.fields.size(), node.in[0].schema->size()));
    carry_over(table, node);
    switch (node.op) {
      case Op::find_local: {
        Fact row = mixture(operands.subspan(1));
        mix_in(row.influence, table.presence);
        for (const std::uint32_t key : node.schema->keys()) mix_in(row.influence, table.fields[key]);
        if (is_package(subject)) mix_in(row.influence, other_records(node.span));
        row.table = subject.table;
        return row;
      }
      case Op::exists: return {.influence = subject.influence};
      case Op::count: return count(node, subject);
      case Op::set_field: widen(table.fields[node.index], run(node.in[1]).influence, control()); break;
      case Op::drop: widen(table.presence, {.is_set = true}, control()); break;
      case Op::truncate: widen(table.presence, {.is_set = true}, run(node.in[1]).influence); break;
      case Op::for_rows: return for_rows(node, subject);
      case Op::append: {
        const bool is_result = is_package(subject) || subject.table == variables[ir::result_variable].table;
        add_row(table, operands.subspan(2), is_result ? Influence{} : control());
        break;
      }
      case Op::upsert: {
        Influence condition = control();
        for (const std::uint32_t key : node.in[0].schema->keys()) {
          if (!shared_.read) mix_in(condition, run(operands[2 + key]).influence);
        }
        add_row(table, operands.subspan(2), shared_.read ? Influence{} : condition);
        variables[node.index] = {.table = subject.table};
        return repeat(node.in[1], condition);
      }
      case Op::sort:
      case Op::dedupe:
        if (node.op == Op::dedupe && is_package(subject)) widen(table.presence, other_records(node.span), {});
        for (const ir::SortField& key : node.order) {
          if (node.op == Op::dedupe || !is_package(subject))
            widen(table.presence, {.is_set = true}, Influence(table.fields[key.field]));
        }
        break;
      case Op::read_piece:
      case Op::read_matches: read_into(table, node); break;
      default: break;
    }
    return {};
  }

  void read_into(TableInfluence& table, const Node& node) {
    const std::span keys = std::span(node.in).subspan(2);
    if (node.access->table) {
      const Fact rows = stored_rows(node, keys);
      for (std::size_t i = 0; i < table.fields.size(); ++i)
        widen(table.fields[i], rows.influence, rows.table ? rows.table->fields[i] : Influence{});
      widen(table.presence, rows.influence, {});
      return;
    }
    const Fact local = run(node.in[1]);
    const TableInfluence from = *local.table;
    if (is_package(local)) widen(table.presence, other_records(), {});
    for (std::size_t i = 0; i < std::min(from.fields.size(), table.fields.size()); ++i)
      widen(table.fields[i], from.fields[i], {});
    widen(table.presence, mixture(keys).influence, from.presence);
  }

  const ir::Function& function_;
  Shared& shared_;
  Span call_;  ///< The outermost call, which is the place that a message should show.
  Span routine_;
  PackageLoops loops_;
  Influence control_;
  Influence faults_;  ///< What decides whether a `fail` has been reached, which `try` turns into a value.
  /// By label, the conditions under which its block has been left so far.
  std::vector<std::optional<Influence>> left_to_;
  std::size_t blocks_being_left_ = 0;
  std::vector<std::uint32_t> open_blocks_;
  std::set<std::uint32_t> changeable_;
  int uncertainty_ = 0;
  bool is_reached_ = true;
};

}  // namespace

void mix_in(Influence& value, const Influence& other) {
  value.causes.insert(other.causes.begin(), other.causes.end());
  if (!is_independent(other.degree)) value.degree = Degree::other;
  if (!other.causes.empty()) value.copy_of.reset();
}

Influence influence_of_arithmetic(Op op, Influence left, const Influence& right) {
  Degree& degree = left.degree;
  if (op == Op::add || op == Op::subtract) {
    degree = degree_of_sum(degree, right.degree);
  } else if (degree == Degree::zero || (right.degree == Degree::zero && op == Op::multiply)) {
    degree = Degree::zero;
  } else if (!is_independent(right.degree)) {
    degree = op == Op::multiply && is_independent(degree) ? right.degree : Degree::other;
  }
  left.causes.insert(right.causes.begin(), right.causes.end());
  left.copy_of.reset();
  return left;
}

void Influence::join(const Influence& other) {
  if (!other.is_set) return;
  if (!is_set) {
    *this = other;
    return;
  }
  causes.insert(other.causes.begin(), other.causes.end());
  degree = degree_of_sum(degree, other.degree);
  if (copy_of != other.copy_of) copy_of.reset();
}

TableInfluence source_influence(const Object& source) {
  TableInfluence package;
  for (const Field& field : source.package.fields()) {
    Influence& influence = package.fields.emplace_back(Influence{.is_set = true});
    if (!field.is_stored() || &source.schema[source.package.index_of(field)] == source.mode_field) continue;
    influence.causes.insert({Cause::Kind::field, field.name, field.span});
    influence.degree = field.is_negated_in_reversals() ? Degree::proportional : Degree::independent;
    influence.copy_of = source.package.index_of(field);
  }
  return package;
}

TableInfluence influence_after(const ir::Function& kernel, bool makes_rows, const TableInfluence& package,
                               const TableInfluence& source, const TableReader& read) {
  Trace::Shared shared{.source = std::make_shared<TableInfluence>(source), .read = read, .kept = package.kept};
  Trace trace(kernel, shared, {});
  const auto input = std::make_shared<TableInfluence>(package);
  const auto output = std::make_shared<TableInfluence>();
  trace.variables[ir::package_variable] = {.table = input};
  trace.variables[ir::result_variable] = {.table = output};
  trace.run(kernel.body);
  input->kept = output->kept = std::move(shared.kept);
  if (!makes_rows) return *input;
  output->fields.resize(kernel.result_schema()->size());
  output->presence.join(input->presence);
  return *output;
}

}  // namespace bwchain::check
