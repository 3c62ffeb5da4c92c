#include "compiler/check/abap/influence.h"

#include <ranges>

#include "compiler/check/abap/trace.h"

namespace bwchain::abap {
namespace {

using namespace check;

const Cause mode_cause{Cause::Kind::sign, "recordmode"};

std::uint32_t result_table(const ir::Node& routine) {
  return routine.index == filter_routine ? ir::package_variable : routine.index;
}

/// Each result depends on all that the routine could read.
void assume_the_worst(Results& results, const ir::Node& routine, const TableInfluence& package, const Trace& trace,
                      const Outside& outside) {
  Influence all = trace.other_records();
  all.degree = Degree::other;
  for (const Influence& field : package.fields) mix_in(all, field);
  ir::walk(routine, [&](const ir::Node& node) {
    if (node.op == ir::Op::now) all.causes.insert({Cause::Kind::clock, "today", node.span});
    if (node.access && node.access->table) mix_in(all, outside.read(node).presence);
  });
  for (std::vector<Influence>* influences : {&results.values, &results.table.fields})
    std::ranges::fill(*influences, all);
  results.table.presence = all;
}

Results trace_routine(const ir::Function& kernel, const ir::Node& routine, const TableInfluence& package,
                      const Outside& outside, bool by_sign) {
  Trace trace(kernel, routine.span, outside, by_sign);
  const auto given = std::make_shared<TableInfluence>(TableInfluence{package.fields});
  Results results{.values = std::vector<Influence>(routine.in.size() - 1)};
  if (results.values.empty()) {
    // RECORD counts the records of the package.
    given->fields.push_back(trace.other_records());
    trace.set(ir::package_variable, {.table = given, .holds_records = true});
    trace.set(ir::result_variable, {.table = std::make_shared<TableInfluence>()});
    trace.run(routine.in[0]);
    if (const Fact& left = trace[result_table(routine)]; left.table) results.table = *left.table;
    results.table.fields.resize(kernel.variables[result_table(routine)].schema->size());
  } else {
    trace.set(routine.index, {.table = given});
    trace.pass([&] {
      trace.run(routine.in[0]);
      for (const auto& [value, let] : std::views::zip(results.values, routine.in | std::views::drop(1)))
        value.join(trace.run(let.in[0]).influence);
    });
  }
  trace.save_kept_tables();
  if (trace.has_given_up()) assume_the_worst(results, routine, package, trace, outside);
  return results;
}

/// As the routine gets them: the key figures turn with the sign.
TableInfluence signs_of(const Schema& schema) {
  TableInfluence package;
  for (const Field& field : schema.fields()) {
    Influence& own = package.fields.emplace_back(Influence{.is_set = true});
    if (field.is_negated_in_reversals()) own.degree = Degree::proportional;
    if (field.type == record_mode_type) own.causes.insert(mode_cause);
  }
  return package;
}

/// A routine that goes by the record mode is taken to know what it does.
void note_sign(Influence& result, const Influence& by_sign, bool is_negated, Span routine) {
  const bool is_right = !by_sign.is_set || by_sign.degree == Degree::zero ||
                        by_sign.degree == (is_negated ? Degree::proportional : Degree::independent);
  if (is_right || by_sign.causes.contains(mode_cause)) return;
  result.is_set = true;
  result.causes.insert({Cause::Kind::sign, "sign", routine});
}

}  // namespace

Results influence_of(const ir::Function& kernel, const ir::Node& routine, const TableInfluence& package,
                     const Outside& outside) {
  Results results = trace_routine(kernel, routine, package, outside, false);
  results.table.presence.join(package.presence);
  if (routine.index == filter_routine) return results;

  std::vector<TableInfluence> kept;
  const Results signs =
      trace_routine(kernel, routine, signs_of(*kernel.package_schema()), {outside.call, outside.read, kept}, true);
  for (std::size_t i = 0; i < results.values.size(); ++i)
    note_sign(results.values[i], signs.values[i], routine.in[1 + i].in[0].op == ir::Op::reversed, routine.span);
  for (std::size_t i = 0; i < results.table.fields.size(); ++i)
    note_sign(results.table.fields[i], signs.table.fields[i],
              (*kernel.variables[routine.index].schema)[i].is_negated_in_reversals(), routine.span);
  note_sign(results.table.presence, signs.table.presence, false, routine.span);
  return results;
}

}  // namespace bwchain::abap
