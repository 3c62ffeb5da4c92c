#include "compiler/check/dtps.h"

#include <algorithm>

#include "compiler/check/abap/filter.h"
#include "compiler/check/delta_safety.h"
#include "compiler/check/expressions.h"
#include "compiler/check/names.h"
#include "compiler/check/open_hubs.h"
#include "compiler/check/options.h"
#include "compiler/check/reads.h"
#include "compiler/check/routes.h"
#include "compiler/check/selections.h"
#include "compiler/check/table_statements.h"
#include "compiler/check/tables.h"
#include "compiler/check/transformations.h"

namespace bwchain::check {
namespace {

[[noreturn]] void refuse_route(Script& script, Span span, const Object& source, const Object& target) {
  const bool is_reported = std::ranges::any_of(script.broken_routes, [&](const auto& route) {
    return route.second == &target || route.second->kind == ObjectKind::infosource;
  });
  if (is_reported) throw Refusal();
  throw Refusal(script.report(span, mistakes::no_transformation, source.name, target.name)
                    .cure(fmt::format("declare `transformation {} -> {} {{ ... }}`", source.name, target.name)));
}

const Path& only_path(Script& script, const Dtp& dtp, const Routes& routes) {
  const auto paths = routes.paths.find({dtp.source, dtp.target});
  if (paths == routes.paths.end()) refuse_route(script, dtp.span, *dtp.source, *dtp.target);
  if (paths->second.size() > 1)
    script.refuse(dtp.span, mistakes::several_routes, "ways through InfoSources", dtp.source->name, dtp.target->name);
  return paths->second.front();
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
  if (filter.kind == ast::Expression::Kind::call && filter.text == "abap")
    return abap::check_filter(outside.script, dtp, filter);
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
  std::vector<const Dtp*>& alongside = script.dtps_by_route[{dtp.source, dtp.target}];
  script.require_at_most(most_dtps_on_a_route, alongside.size() + 1, dtp.span, "DTPs between two objects");
  alongside.push_back(&dtp);
  to_change(*dtp.source).outgoing.push_back(&dtp);
  Object& target = to_change(*dtp.target);
  target.incoming.push_back(&dtp);
  if (dtp.filter) add_objects_read(*dtp.filter, target.reads);
  for (const Transformation* step : dtp.path) {
    for (const Transformation::Stage& stage : step->stages) add_objects_read(*stage.kernel, target.reads);
  }
  if (target.write_check) add_objects_read(*target.write_check, target.reads);
}

/// Refuses objects that are worked out when read, and that need themselves or too long a row of others.
class UnstoredRows {
 public:
  explicit UnstoredRows(Script& script) : script_(script) {}

  int length_from(const Object& object, int depth = 0) {
    constexpr int under_way = -1;
    if (object.is_stored()) return 0;
    const auto [known, is_new] = lengths_.emplace(&object, under_way);
    int& length = known->second;
    if (!is_new && length == under_way) {
      script_.report(object.span, mistakes::circular, object.name);
      length = 0;
    }
    if (!is_new) return length;
    int longest = longest_row;
    if (depth < longest_row) {
      longest = 0;
      for (const Object* read : object.reads) longest = std::max(longest, length_from(*read, depth + 1));
      for (const Dtp* dtp : object.incoming) longest = std::max(longest, length_from(*dtp->source, depth + 1));
    }
    if (longest == longest_row) script_.report(object.span, mistakes::long_dependency, object.name, longest_row);
    return length = longest == longest_row ? 0 : longest + 1;
  }

 private:
  Script& script_;
  std::map<const Object*, int> lengths_;
};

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
  const Routes routes = find_routes(script);
  std::set<Route> with_dtp;
  std::vector<Dtp*> connected;
  for (Dtp& dtp : script.program.dtps) {
    Declared& declared = script.objects.at(dtp.name);
    const bool is_sound = passes([&] {
      check_dtp_route(script, declared);
      dtp.path = only_path(script, dtp, routes);
      check_settings(script, dtp, *declared.syntax);
      connect(script, dtp);
      connected.push_back(&dtp);
    });
    with_dtp.emplace(dtp.source, dtp.target);
    if (is_sound) continue;
    declared.state = Declared::State::failed;
    if (dtp.target) script.broken_routes.emplace(dtp.source, dtp.target);
  }
  for (const Route& route : routes.in_order) {
    if (with_dtp.contains(route)) continue;
    const Object& source = *route.first;
    const Object& target = *route.second;
    Dtp& dtp = script.program.dtps.emplace_back(Dtp{.name = fmt::format("{} -> {}", source.name, target.name),
                                                    .span = routes.paths.at(route).front().back()->span,
                                                    .source = &source,
                                                    .target = &target});
    add_tables(dtp);
    const bool is_sound = passes([&] {
      dtp.path = only_path(script, dtp, routes);
      connect(script, dtp);
      connected.push_back(&dtp);
    });
    if (!is_sound) script.broken_routes.emplace(&source, &target);
  }
  UnstoredRows unstored(script);
  for (const Object& object : script.program.objects) unstored.length_from(object);
  check_delta_safety(script, connected);
  for (const Object& object : script.program.objects) {
    if (object.kind == ObjectKind::open_hub) check_flows_into_hub(script, object);
  }
}

const Dtp& dtp_between(Script& script, const ast::Expression& from, const ast::Expression& to) {
  const Object& source = object_named(script, from);
  const Object& target = object_named(script, to);
  const Span span{from.span.file, from.span.begin, to.span.end};
  const std::vector<const Dtp*>& found = script.dtps_by_route[{&source, &target}];
  if (found.empty()) refuse_route(script, span, source, target);
  if (found.size() > 1) {
    throw Refusal(script.report(span, mistakes::several_routes, "DTPs", source.name, target.name)
                      .cure(fmt::format("run one by its name, such as `{}`", found.front()->name)));
  }
  return *found.front();
}

}  // namespace bwchain::check
