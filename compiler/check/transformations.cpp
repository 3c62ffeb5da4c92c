#include "compiler/check/transformations.h"

#include <algorithm>
#include <ranges>

#include "compiler/check/abap/latent_faults.h"
#include "compiler/check/abap/routines.h"
#include "compiler/check/expressions.h"
#include "compiler/check/names.h"
#include "compiler/check/statements.h"
#include "compiler/check/table_statements.h"
#include "compiler/check/typing.h"

namespace bwchain::check {
namespace {

using Statement = const ast::Statement&;
using Syntax = ast::Statement::Kind;
/// By their fields.
using Rules = std::map<std::string_view, const ast::Statement*>;

/// The lines of a transformation, by what they are.
struct Outline {
  std::map<std::string, const ast::Statement*> routines;
  const ast::Statement* corresponding = nullptr;
  Rules shared_rules;
  std::vector<Rules> groups;
  mutable abap::Globals abap_globals;

  bool has_rules() const { return corresponding || !shared_rules.empty() || !groups.empty(); }
};

bool is_rule(Statement line) {
  const bool assigns = line.kind == Syntax::assignment && line.name.text == "=";
  return (assigns || (line.kind == Syntax::routine && !line.values.empty())) &&
         line.values[0].kind == ast::Expression::Kind::name;
}

const std::string& field_of_rule(const ast::Statement* rule) { return rule->values[0].text; }

void add_rule(Script& script, Rules& rules, Statement line) {
  if (!is_rule(line)) {
    Diagnostic& diagnostic = script.report(line.span, mistakes::misplaced, "this",
                                           "in a routine; a transformation holds `field = value` and routines");
    if (line.kind == Syntax::command) diagnostic.suggest(line.name.text, {"corresponding", "group"});
    throw Refusal();
  }
  if (!rules.emplace(field_of_rule(&line), &line).second) {
    script.refuse(line.values[0].span, mistakes::given_twice, field_of_rule(&line));
  }
}

void add_assumption(Script& script, Transformation& transformation, const ast::Expression& name) {
  if (name.kind == ast::Expression::Kind::name &&
      (name.text == "package" || (name.text == "sign" && !transformation.source->schema.find("sign")))) {
    transformation.assumed_stable.push_back(name.text);
    return;
  }
  const bool is_field = name.kind == ast::Expression::Kind::name && transformation.source->schema.find(name.text);
  const bool is_clock = name.text == "today" || name.text == "now";
  if (!is_field && !is_clock && name.kind == ast::Expression::Kind::name && !script.objects.contains(name.text)) {
    std::vector<std::string> known = transformation.source->schema.names();
    std::ranges::move(names_of(script.objects), std::back_inserter(known));
    throw Refusal(script.report(name.span, mistakes::unknown_object, "source field or object", name.text)
                      .suggest(name.text, known));
  }
  transformation.assumed_stable.push_back(is_field ? name.text : is_clock ? "today" : object_named(script, name).name);
}

void add_line(Script& script, Transformation& transformation, Outline& outline, Statement line) {
  const std::string& word = line.name.text;
  const auto add_globals = [&](Statement any) {
    if (any.kind == Syntax::routine && !any.options.empty())
      outline.abap_globals.add(script, abap::file_named(script, any.options.front()));
  };
  add_globals(line);
  std::ranges::for_each(line.kind == Syntax::command ? line.body : std::span<const ast::Statement>(), add_globals);
  if (line.kind == Syntax::routine && line.values.empty()) {
    if (!outline.routines.emplace(word, &line).second)
      script.refuse(line.span, mistakes::given_twice, word + " routine");
  } else if (line.kind == Syntax::assume) {
    for (const ast::Expression& name : line.values) add_assumption(script, transformation, name);
  } else if (line.kind == Syntax::command && word == "corresponding") {
    expect_shape(script, line, {.values = 0}, "corresponding");
    outline.corresponding = &line;
  } else if (line.kind == Syntax::command && word == "group") {
    expect_shape(script, line, {.values = 0, .body = Shape::Part::always}, "group { field = value }");
    Rules& group = outline.groups.emplace_back();
    for (Statement rule : line.body) add_rule(script, group, rule);
  } else {
    add_rule(script, outline.shared_rules, line);
  }
}

std::vector<std::uint32_t> source_key(const Transformation& transformation, const Outline& outline) {
  const Schema& source = transformation.source->schema;
  if (!source.keys().empty()) return source.keys();
  std::vector<std::uint32_t> key;
  for (const std::uint32_t index : transformation.target->schema.keys()) {
    const std::string& name = transformation.target->schema[index].name;
    const auto rule = outline.shared_rules.find(name);
    const Field* copied = nullptr;
    if (rule == outline.shared_rules.end()) {
      if (outline.corresponding || outline.routines.contains("expert")) copied = source.find(name);
    } else if (rule->second->kind == Syntax::assignment) {
      const ast::Expression& value = rule->second->values[1];
      const bool is_qualified = value.kind == ast::Expression::Kind::member && value.operands[0].text == "source";
      if (value.kind == ast::Expression::Kind::name || is_qualified) copied = source.find(value.text);
    }
    if (copied && !std::ranges::contains(key, source.index_of(*copied))) key.push_back(source.index_of(*copied));
  }
  return key;
}

Scope stage_scope(Script& script, std::string name, Span span, const Object& package, const Object* result) {
  ir::Function& kernel = script.new_function(std::move(name), span);
  kernel.variables[ir::package_variable].schema = &package.package;
  if (result) kernel.variables[ir::result_variable].schema = &result->package;
  Scope scope(script, kernel);
  scope.around.repeats = true;
  return scope;
}

/// Whether the routine is more than `delete package where` on each row's own fields.
bool needs_whole_package(Statement routine, const Node& body) {
  std::size_t deletes = 0;
  std::size_t mentions = 0;
  for (Statement line : routine.body) deletes += line.kind == Syntax::command && line.name.text == "delete" ? 1 : 0;
  ir::walk(body, [&](const Node& part) { mentions += ir::is_variable(part, ir::package_variable) ? 1 : 0; });
  // A delete names its table three times: to count, walk and sweep it.
  return deletes != routine.body.size() || mentions != 3 * deletes;
}

void check_routine(Script& script, Transformation& transformation, PackageRoutine::Kind kind, Statement syntax,
                   abap::Globals& globals) {
  const bool is_end = kind == PackageRoutine::Kind::end;
  const bool is_expert = kind == PackageRoutine::Kind::expert;
  const std::string name = syntax.name.text + " routine";
  Scope scope = stage_scope(script, name, syntax.span, is_end ? *transformation.target : *transformation.source,
                            is_expert ? transformation.target : nullptr);
  PackageRoutine routine{
      .kind = kind,
      .transformation = transformation,
      .stage = Transformation::Stage{.name = name, .kernel = &scope.function, .makes_rows = is_expert},
      .key = is_end ? transformation.target->schema.keys() : transformation.source_key,
      .may_see_deletions = is_end || may_send_deletions(*transformation.source)};
  if (!syntax.options.empty()) {
    abap::package_routine(scope, globals, routine, syntax.options.front());
    return transformation.stages.push_back(std::move(routine.stage));
  }
  scope.around.routine = &routine;
  scope.around.exit = {scope.new_label(), std::nullopt};
  scope.declare({.name = "package", .index = ir::package_variable, .schema = scope.function.package_schema()});
  scope.declare({.name = "groups", .kind = Local::Kind::groups});
  scope.function.body = statement(Op::block, scope.around.exit->label, check_block(scope, syntax.body));
  routine.stage.sees_package = needs_whole_package(syntax, scope.function.body);
  transformation.stages.push_back(std::move(routine.stage));
}

/// Gives the rules of a `D` record's other fields the initial value, unless a key rule needs them.
void spare_deletions(std::vector<Node>& lets, const std::vector<const Field*>& fields, const Node& row) {
  std::set<std::uint32_t> needed;
  for (auto [let, field] : std::views::zip(lets, fields) | std::views::reverse) {
    if (field->place == Place::data && !needed.contains(let.index)) {
      let.in[0] = choice(is_deletion(row), initial(field->type), std::move(let.in[0]));
      continue;
    }
    ir::walk(let, [&](const Node& part) {
      if (part.op == Op::variable) needed.insert(part.index);
    });
  }
}

/// The statements that make one result row of `row`. Adds the fields that `own` has a say in to `set_by_groups`.
Node check_rule_group(const Scope& outside, Transformation& transformation, const Outline& outline, const Rules& own,
                      const Node& row, std::set<const Field*>& set_by_groups) {
  Scope scope = outside.nested();
  const Object& target = *transformation.target;
  const Schema& schema = target.package;
  std::vector<std::optional<std::uint32_t>> results(schema.size());
  const std::uint32_t skipped = scope.new_label();
  scope.around.results = &results;
  scope.around.skip = [&] { return statement(Op::leave, skipped); };

  Rules by_field = own;
  by_field.insert(outline.shared_rules.begin(), outline.shared_rules.end());
  auto rules = by_field | std::views::values | std::ranges::to<std::vector>();
  std::ranges::sort(rules, {}, [](const ast::Statement* rule) { return rule->span.begin; });

  std::vector<Node> lets;
  std::vector<const Field*> fields;
  std::set<std::uint32_t> own_results;
  const auto is_own_result = [&](const Node& part) {
    return part.op == Op::variable && own_results.contains(part.index);
  };
  bool all_pass = true;
  const auto add = [&](const Field& field, const std::function<Node()>& check) {
    Node value = initial(field.type);
    all_pass &= passes([&] { value = check(); });
    const Span span = value.span;
    Node rule = make(Op::rule, field.type, span, std::move(value));
    rule.constant = scope.text(field.name).constant;
    results[schema.index_of(field)] = scope.bind(std::move(rule), lets).index;
    fields.push_back(&field);
    if (own.contains(field.name) || ir::contains(lets.back(), is_own_result)) {
      own_results.insert(lets.back().index);
      set_by_groups.insert(&field);
    }
    if (field.is_stored()) transformation.writes[schema.index_of(field)] = true;
  };
  for (const Field& field : schema.fields()) {
    const Field* same =
        outline.corresponding && field.is_stored() && !field.hidden ? row.schema->find(field.name) : nullptr;
    if (!same || by_field.contains(field.name)) continue;
    add(field, [&] {
      Node value = field_of(row, *same, outline.corresponding->span);
      if (is_assignable(value, field.type)) return assigned(scope, std::move(value), field.type);
      throw Refusal(
          scope.script
              .report(value.span, mistakes::wrong_type, fmt::format("{} for `{}`", field.type, field.name), same->type)
              .cure(fmt::format("give `{}` a rule of its own", field.name)));
    });
  }
  for (const ast::Statement* rule : rules) {
    all_pass &= passes([&] {
      const Field& field = field_named(scope.script, schema, target.name, field_of_rule(rule), rule->values[0].span);
      add(field, [&] {
        if (rule->kind == Syntax::assignment) return check_value(scope, rule->values[1], field.type);
        if (!rule->options.empty())
          return abap::field_routine(scope, outline.abap_globals, transformation, rule->options.front(), row, field);
        return check_returning_body(scope, rule->body, field.type, rule->span, "the routine");
      });
    });
  }
  if (!all_pass) throw Refusal();
  if (may_send_deletions(*transformation.source)) spare_deletions(lets, fields, row);

  std::vector<Node> values = initial_values(schema);
  values.back() = field_of(row, row.schema->fields().back());
  for (std::size_t i = 0; i < schema.size(); ++i) {
    if (results[i]) values[i] = scope.variable(*results[i]);
    if (results[i] || !schema[i].is_key() || outline.routines.contains("end")) continue;
    if (!target.time_dependent || schema[i].name != "date_from") {
      throw Refusal(scope.script.report(transformation.span, mistakes::key_without_rule, schema[i].name, target.name)
                        .cure(fmt::format("add a rule `{} = ...`", schema[i].name)));
    }
  }
  lets.push_back(append(scope.variable(ir::result_variable), std::move(values), row));
  return statement(Op::block, skipped, sequence(std::move(lets)));
}

/// Returns the fields whose value may differ from one rule group to the next.
std::set<const Field*> check_rules(Script& script, Transformation& transformation, const Outline& outline) {
  Scope scope = stage_scope(script, "rules", transformation.span, *transformation.source, transformation.target);
  const Node row = scope.variable(scope.new_row(&transformation.source->package));
  scope.declare({.name = "source", .index = row.index, .schema = row.schema, .opens_fields = true});
  scope.declare({.name = "result", .kind = Local::Kind::results, .schema = &transformation.target->package});
  std::vector<Node> groups;
  std::set<const Field*> set_by_groups;
  for (const Rules& own : outline.groups.empty() ? std::vector<Rules>(1) : outline.groups) {
    groups.push_back(check_rule_group(scope, transformation, outline, own, row, set_by_groups));
    if (groups.size() > 1) scope.count_as_repeated(groups.back(), transformation.span);
  }
  Node body = statement(Op::temporary, 0, statement(Op::guard, 0, row, sequence(std::move(groups))));
  scope.function.body = for_all_rows(scope.variable(ir::package_variable), row.index, std::move(body));
  transformation.stages.push_back({.name = "rules",
                                   .kernel = &scope.function,
                                   .makes_rows = true,
                                   .keeps_data = abap::keeps_tables(scope.function)});
  return set_by_groups;
}

void check_groups_keep_apart(Script& script, const Transformation& transformation,
                             const std::set<const Field*>& set_by_groups) {
  const Object& target = *transformation.target;
  const bool end_routine_sets_key = ir::contains(transformation.stages.back().kernel->body, [](const Node& part) {
    return part.op == Op::set_field && part.field().is_key();
  });
  const Transformation::Stage& last = transformation.stages.back();
  if (!target.is_keyed() || end_routine_sets_key || (last.abap && last.abap->makes_keys) ||
      std::ranges::any_of(set_by_groups, &Field::is_key))
    return;
  for (const Field* field : set_by_groups) {
    if (!field->is_stored() || field->aggregation != Aggregation::overwrite) continue;
    Diagnostic& diagnostic =
        script.report(transformation.span, mistakes::groups_overwrite, target.name, field->name)
            .note(
                "One group gives the field 5. The next makes a row with the same key, where the field has another\n"
                "value or, without a rule, the initial one: the 5 is lost.")
            .cure("for one row, write the rules without `group`; for several, give a key field a rule in each group");
    if (field->type.is_number()) diagnostic.cure(fmt::format("mark `{}` as `sum` in `{}`", field->name, target.name));
    throw Refusal();
  }
}

void check_stages(Script& script, Transformation& transformation, const ast::Block& body) {
  Outline outline;
  bool all_pass = true;
  for (Statement line : body) all_pass &= passes([&] { add_line(script, transformation, outline, line); });
  if (!all_pass) throw Refusal();
  abap::warn_of_unsorted_searches(script, outline.abap_globals.files());
  transformation.source_key = source_key(transformation, outline);

  const auto check_if_there = [&](const std::string& name, PackageRoutine::Kind kind) {
    const auto routine = outline.routines.find(name);
    if (routine != outline.routines.end())
      all_pass &= passes([&] { check_routine(script, transformation, kind, *routine->second, outline.abap_globals); });
  };
  if (outline.routines.contains("expert")) {
    if (outline.routines.size() > 1 || outline.has_rules())
      script.refuse(outline.routines.at("expert")->span, mistakes::expert_with_rules);
    check_if_there("expert", PackageRoutine::Kind::expert);
  } else {
    check_if_there("start", PackageRoutine::Kind::start);
    std::set<const Field*> set_by_groups;
    all_pass &= passes([&] { set_by_groups = check_rules(script, transformation, outline); });
    check_if_there("end", PackageRoutine::Kind::end);
    if (all_pass && outline.groups.size() > 1) check_groups_keep_apart(script, transformation, set_by_groups);
  }
  if (!all_pass) throw Refusal();

  const Object& target = *transformation.target;
  for (const std::uint32_t key : target.schema.keys()) {
    if (transformation.writes[key] || (target.time_dependent && key == target.schema.keys().back())) continue;
    script.refuse(transformation.span, mistakes::key_without_rule, target.schema[key].name, target.name);
  }
}

}  // namespace

bool may_send_deletions(const Object& source) {
  return (source.kind == ObjectKind::datasource && source.delta == DeltaKind::aim) ||
         source.kind == ObjectKind::write_optimized || source.kind == ObjectKind::infosource;
}

void check_transformation(Script& script, const ast::Declaration& syntax) {
  const Object* source = nullptr;
  passes([&] { source = &object_named(script, syntax.route[0]); });
  const Object& target = object_named(script, syntax.route[1]);
  script.broken_routes.emplace(source, &target);
  if (!source) throw Refusal();
  if (target.kind == ObjectKind::datasource || target.kind == ObjectKind::view || target.system) {
    script.refuse(syntax.route[1].span, mistakes::wrong_object, "a transformation", "a target that it can fill",
                  target.name, describe(target));
  }
  if (source->kind == ObjectKind::open_hub || source->system) {
    script.refuse(syntax.route[0].span, mistakes::wrong_object, "a transformation", "a source within the warehouse",
                  source->name, describe(*source));
  }
  if (const auto first = script.transformation_places.find({source, &target});
      first != script.transformation_places.end()) {
    throw Refusal(
        script.report(syntax.span, mistakes::declared_twice, fmt::format("{} -> {}", source->name, target.name))
            .note("the first is here", first->second));
  }
  Transformation transformation{.span = syntax.span, .source = source, .target = &target};
  transformation.writes.resize(target.schema.size());
  check_stages(script, transformation, syntax.body);
  script.program.transformations.push_back(std::move(transformation));
  script.transformation_places[{source, &target}] = syntax.span;
  script.broken_routes.erase({source, &target});
}

}  // namespace bwchain::check
