#include "compiler/check/dtps.h"

#include <algorithm>

#include "compiler/check/delta_safety.h"
#include "compiler/check/expressions.h"
#include "compiler/check/names.h"
#include "compiler/check/open_hubs.h"
#include "compiler/check/options.h"
#include "compiler/check/reads.h"
#include "compiler/check/selections.h"
#include "compiler/check/table_statements.h"
#include "compiler/check/tables.h"
#include "compiler/check/transformations.h"

namespace bwchain::check {
namespace {

using Path = std::vector<const Transformation*>;

/// Adds every way from the end of `path`, through InfoSources only, to an object of another kind.
void extend(const Program& program, Path& path, std::vector<Path>& paths) {
  if (path.back()->target->kind != ObjectKind::infosource) {
    paths.push_back(path);
    return;
  }
  for (const Transformation& next : program.transformations) {
    if (next.source != path.back()->target || std::ranges::contains(path, next.target, &Transformation::target))
      continue;
    path.push_back(&next);
    extend(program, path, paths);
    path.pop_back();
  }
}

std::vector<Path> all_paths(const Program& program) {
  std::vector<Path> paths;
  for (const Transformation& first : program.transformations) {
    Path path{&first};
    if (first.source->kind != ObjectKind::infosource) extend(program, path, paths);
  }
  return paths;
}

bool joins(const Path& path, const Object* source, const Object* target) {
  return path.front()->source == source && path.back()->target == target;
}

[[noreturn]] void refuse_route(Script& script, Span span, const Object& source, const Object& target) {
  const bool is_reported = std::ranges::any_of(script.broken_routes, [&](const auto& route) {
    return route.second == &target || route.second->kind == ObjectKind::infosource;
  });
  if (is_reported) throw Refusal();
  throw Refusal(script.report(span, mistakes::no_transformation, source.name, target.name)
                    .cure(fmt::format("declare `transformation {} -> {} {{ ... }}`", source.name, target.name)));
}

const Path& only_path(Script& script, const Dtp& dtp, const std::vector<Path>& paths) {
  const auto leads_there = [&](const Path& path) { return joins(path, dtp.source, dtp.target); };
  const auto count = std::ranges::count_if(paths, leads_there);
  if (count == 0) refuse_route(script, dtp.span, *dtp.source, *dtp.target);
  if (count > 1)
    script.refuse(dtp.span, mistakes::several_routes, "ways through InfoSources", dtp.source->name, dtp.target->name);
  return *std::ranges::find_if(paths, leads_there);
}

void add_tables(Dtp& dtp) {
  (dtp.tables[Table::Facet::requests] = requests_table(dtp.name)).dtp = &dtp;

  // The source's fields keep their indices.
  std::vector<Field> fields = dtp.source->schema.fields();
  fields.push_back({.name = "recordmode",
                    .type = record_mode_type,
                    .place = Place::row_mode,
                    .hidden = dtp.source->kind == ObjectKind::datasource || dtp.source->schema.find("recordmode")});
  for (const auto& [name, type] : {std::pair("request", int_type), {"record", int_type}, {"message", string_type}}) {
    const bool is_taken = dtp.source->schema.find(name) != nullptr;
    fields.push_back({.name = is_taken ? fmt::format("error_{}", name) : name, .type = type, .keeps_sign = true});
  }
  dtp.tables[Table::Facet::errors] = {dtp.name + ".errors",     Table::Facet::errors, nullptr, &dtp, nullptr,
                                      Schema(std::move(fields))};
}

void check_filter(const Scope& outside, Dtp& dtp, const ast::Expression& filter) {
  if (filter.kind == ast::Expression::Kind::call && filter.text == "abap") {
    outside.script.refuse(filter.span, mistakes::not_available, "an ABAP routine");
  }
  RowKernel kernel(outside, "filter", dtp.source->package, filter.span);
  const Node& condition = outside.script.filters[&dtp] = check_condition(kernel.scope, filter);
  dtp.filter = &kernel.keeping(may_send_deletions(*dtp.source)
                                   ? sparing_deletions(condition, kernel.row, dtp.path.front()->source_key)
                                   : condition);
  Spelling spelling = spell_out(outside, filter, dtp.source->package);
  dtp.selection = spelling.kernel;
  dtp.filter_text = std::move(spelling.fixed_text);
}

void check_settings(Script& script, Dtp& dtp, const ast::Declaration& syntax) {
  const Scope scope(script, script.new_function("settings", syntax.span));
  const Options settings(scope, syntax.settings, dtp_settings, "setting");
  const std::string_view errors = settings.word("errors");
  dtp.errors = errors == "abort" ? Dtp::Errors::abort : errors == "stack" ? Dtp::Errors::stack : Dtp::Errors::hold;
  dtp.full = settings.word("mode") == "full";
  dtp.max_errors = settings.number("max_errors", 0).value_or(dtp.max_errors);
  dtp.package_size = settings.number("package_size", 1);
  dtp.by_request = settings.flag("by_request");
  dtp.keep_steps = settings.flag("keep_steps");
  if (const ast::Expression* list = settings.find("group_by")) dtp.group_by = listed_fields(script, *dtp.source, *list);
  if (const ast::Expression* filter = settings.find("filter")) check_filter(scope, dtp, *filter);

  const auto refuse_if = [&](bool is_wrong, std::string_view setting, std::string_view why) {
    if (is_wrong && settings.find(setting))
      script.refuse(settings.find(setting)->span, mistakes::bad_setting, setting, why);
  };
  refuse_if(!dtp.full && !dtp.source->is_stored(), "mode", "must be `full`: the source keeps no requests");
  refuse_if(dtp.errors == Dtp::Errors::abort, "max_errors", "needs `errors = stack` or `errors = hold`");
  refuse_if(dtp.full && dtp.by_request, "by_request", "is for a delta DTP");
  refuse_if(!dtp.target->is_stored() && dtp.errors != Dtp::Errors::abort, "errors",
            "must be `abort`: the target keeps nothing");
}

void check_groups(Script& script, const Dtp& dtp) {
  const Transformation& first = *dtp.path.front();
  if (first.walks_groups && dtp.group_by.empty()) {
    throw Refusal(script
                      .report(dtp.span, mistakes::bad_groups,
                              fmt::format("`{}` has no semantic groups for its routine to walk", dtp.name))
                      .cure(fmt::format("declare a DTP for `{} -> {}` with `group_by = [fields]`", dtp.source->name,
                                        dtp.target->name)));
  }
  for (const auto& [field, span] : first.group_fields_read) {
    if (std::ranges::contains(dtp.group_by, field)) continue;
    script.refuse(span, mistakes::bad_groups,
                  fmt::format("this loop reads `{}` of a group, but `{}` does not group by it",
                              dtp.source->schema[field].name, dtp.name));
  }
}

void connect(Script& script, Dtp& dtp) {
  check_groups(script, dtp);
  dtp.full |= !dtp.source->is_stored() || !dtp.target->is_stored();
  for (Object& object : script.program.objects) {
    if (&object == dtp.source) object.outgoing.push_back(&dtp);
    if (&object != dtp.target) continue;
    object.incoming.push_back(&dtp);
    if (dtp.filter) add_objects_read(*dtp.filter, object.reads);
    for (const Transformation* step : dtp.path) {
      for (const Transformation::Stage& stage : step->stages) add_objects_read(*stage.kernel, object.reads);
    }
    if (object.write_check) add_objects_read(*object.write_check, object.reads);
  }
}

/// Whether reading `object` would work `wanted` out, directly or through others that are worked out when read.
bool works_out(const Object& object, const Object& wanted, std::set<const Object*>& seen) {
  if (object.is_stored() || !seen.insert(&object).second) return false;
  std::vector<const Object*> needs = object.reads;
  for (const Dtp* dtp : object.incoming) needs.push_back(dtp->source);
  return std::ranges::any_of(needs,
                             [&](const Object* need) { return need == &wanted || works_out(*need, wanted, seen); });
}

}  // namespace

Dtp& check_dtp_route(Script& script, Declared& declared) {
  Dtp& dtp = *declared.dtp;
  script.once(declared, [&] {
    const std::vector<ast::Expression>& route = declared.syntax->route;
    dtp.source = &object_named(script, route[0]);
    dtp.target = &object_named(script, route[1]);
    for (const Object* end : {dtp.source, dtp.target}) {
      if (end->kind != ObjectKind::infosource) continue;
      script.refuse(dtp.span, mistakes::wrong_object, "a DTP", "a source and a target that hold data", end->name,
                    "an InfoSource, which a DTP passes through");
    }
    add_tables(dtp);
  });
  return dtp;
}

void check_dtps(Script& script) {
  const std::vector<Path> paths = all_paths(script.program);
  std::vector<Dtp*> connected;
  for (Dtp& dtp : script.program.dtps) {
    Declared& declared = script.objects.at(dtp.name);
    const bool is_sound = passes([&] {
      check_dtp_route(script, declared);
      dtp.path = only_path(script, dtp, paths);
      check_settings(script, dtp, *declared.syntax);
      connect(script, dtp);
      connected.push_back(&dtp);
    });
    if (is_sound) continue;
    declared.state = Declared::State::failed;
    if (dtp.target) script.broken_routes.emplace(dtp.source, dtp.target);
  }
  for (const Path& path : paths) {
    const Object& source = *path.front()->source;
    const Object& target = *path.back()->target;
    if (std::ranges::any_of(script.program.dtps,
                            [&](const Dtp& d) { return d.source == &source && d.target == &target; }))
      continue;
    Dtp& dtp = script.program.dtps.emplace_back(Dtp{.name = fmt::format("{} -> {}", source.name, target.name),
                                                    .span = path.back()->span,
                                                    .source = &source,
                                                    .target = &target});
    add_tables(dtp);
    const bool is_sound = passes([&] {
      dtp.path = only_path(script, dtp, paths);
      connect(script, dtp);
      connected.push_back(&dtp);
    });
    if (!is_sound) script.broken_routes.emplace(&source, &target);
  }
  for (const Object& object : script.program.objects) {
    std::set<const Object*> seen;
    if (works_out(object, object, seen)) script.report(object.span, mistakes::circular, object.name);
  }
  check_delta_safety(script, connected);
  for (const Object& object : script.program.objects) {
    if (object.kind == ObjectKind::open_hub) check_flows_into_hub(script, object);
  }
}

const Dtp& dtp_between(Script& script, const ast::Expression& from, const ast::Expression& to) {
  const Object& source = object_named(script, from);
  const Object& target = object_named(script, to);
  const Span span{from.span.file, from.span.begin, to.span.end};
  std::vector<const Dtp*> found;
  std::ranges::copy_if(source.outgoing, std::back_inserter(found),
                       [&](const Dtp* dtp) { return dtp->target == &target; });
  if (found.empty()) refuse_route(script, span, source, target);
  if (found.size() > 1) {
    throw Refusal(script.report(span, mistakes::several_routes, "DTPs", source.name, target.name)
                      .cure(fmt::format("run one by its name, such as `{}`", found.front()->name)));
  }
  return *found.front();
}

}  // namespace bwchain::check
