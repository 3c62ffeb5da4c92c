#include "compiler/explain/page.h"
#include "compiler/explain/summaries.h"
#include "compiler/explain/trails.h"
#include "compiler/explain/uses.h"

namespace bwchain::explaining {
namespace {

using Path = std::span<const Transformation* const>;

std::string field_names(const Schema& schema, const std::vector<std::uint32_t>& fields) {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const std::uint32_t field : fields) names.push_back(schema[field].name);
  return listed(names);
}

std::vector<Cells> settings_of(const Dtp& dtp) {
  std::vector<Cells> rows{{"mode", dtp.full ? "full" : "delta"}};
  switch (dtp.errors) {
    case Dtp::Errors::abort: rows.push_back({"errors", "abort", "a faulty record fails the run"}); break;
    case Dtp::Errors::stack: rows.push_back({"errors", "stack", "faulty records go to " + dtp.name + ".errors"}); break;
    case Dtp::Errors::hold:
      rows.push_back({"errors", "hold",
                      fmt::format("faulty records go to {}.errors, and the others then wait for `release`", dtp.name)});
  }
  if (dtp.errors != Dtp::Errors::abort) rows.push_back({"max_errors", std::to_string(dtp.max_errors)});
  if (!dtp.group_by.empty()) rows.push_back({"group_by", field_names(dtp.source->schema, dtp.group_by)});
  if (dtp.package_size) rows.push_back({"package_size", std::to_string(*dtp.package_size)});
  if (dtp.by_request) rows.push_back({"by_request", "true"});
  if (dtp.keep_steps) rows.push_back({"keep_steps", "true"});
  for (const Transformation* step : dtp.path) {
    if (!step->assumed_stable.empty()) rows.push_back({"assume stable", listed(step->assumed_stable)});
  }
  return rows;
}

std::string extraction(const Dtp& dtp) {
  const Object& source = *dtp.source;
  std::string text = dtp.full                  ? "the whole state of " + source.name
                     : source.has_change_log() ? fmt::format("what is new in {}.changelog", source.name)
                                               : "the new requests of " + source.name;
  if (dtp.has_before_images) text += ", with before images";
  if (dtp.has_after_images_only) text += ", with after images only";
  return text;
}

std::string destination(const Object& target) {
  if (target.waits_for_activation()) return fmt::format("to {0}.inbound, for `activate {0}`", target.name);
  if (target.kind == ObjectKind::open_hub) return "to " + one_line(target.endpoint.span);
  return target.is_stored() ? "to " + target.name : fmt::format("for whoever reads {}; nothing is kept", target.name);
}

std::string checked_fields(const ir::Function& checks) {
  std::vector<std::string> names;
  ir::walk(checks.body, [&](const ir::Node& node) {
    if (node.op == ir::Op::rule) names.emplace_back(node.constant.text());
  });
  return "the values of " + listed(names);
}

void add_stages(std::vector<Cells>& steps, const Transformation& transformation) {
  for (const Transformation::Stage& stage : transformation.stages)
    steps.push_back({stage.name, fmt::format("{} ({})", route_of(transformation), stage.kernel->span.place())});
}

std::string numbered_steps(std::vector<Cells> steps) {
  for (std::size_t i = 0; i < steps.size(); ++i) steps[i].insert(steps[i].begin(), std::to_string(i + 1));
  return section("Steps", steps);
}

std::string lookups(const std::vector<Part>& parts) {
  std::vector<Cells> rows;
  for (const Part& part : parts) {
    for (const Uses::Read& read : Uses(*part.kernel).reads) rows.push_back({read.table->name, "in the " + part.title});
  }
  return section("Looks up", rows);
}

std::string fields(const Program& program, Path path, const std::vector<bool>& writes) {
  constexpr std::size_t longest_rule = 56;
  Lineage lineage(program);
  const Object& target = *path.back()->target;
  std::vector<Cells> rows{{"", "field", "rule", "comes from"}};
  for (const Field& field : target.schema.fields()) {
    if (field.hidden) continue;
    Cells& row = rows.emplace_back(Cells{field.is_key() ? "key" : "", field.name, "not written"});
    if (!writes[target.schema.index_of(field)]) continue;
    row.back() = shortened(lineage.derivation(*path.back(), field)->rule, longest_rule);
    row.push_back(listed(roots_of(lineage, {&target, &field}, path)));
  }
  return section("Fields of " + target.name, rows);
}

}  // namespace

std::string summary(const Program& program, const Dtp* dtp) {
  std::vector<Cells> steps{{"extraction", extraction(*dtp)}};
  if (dtp->filter) steps.push_back({"filter", one_line(dtp->filter->span)});
  for (const Transformation* step : dtp->path) add_stages(steps, *step);
  if (dtp->target->write_check) steps.push_back({"checks", checked_fields(*dtp->target->write_check)});
  steps.push_back({"write", destination(*dtp->target)});
  const std::string what = is_declared(*dtp) ? fmt::format("a DTP from {} to {}", dtp->source->name, dtp->target->name)
                                             : "a DTP with default settings";
  return heading(dtp->name, what, dtp->span) + section("Settings", settings_of(*dtp)) +
         numbered_steps(std::move(steps)) + lookups(parts_of(*dtp)) + fields(program, dtp->path, dtp->writes);
}

std::string summary(const Program& program, const Transformation* transformation) {
  std::vector<Cells> steps;
  add_stages(steps, *transformation);
  std::vector<Cells> dtps;
  for (const Dtp& dtp : program.dtps) {
    if (std::ranges::contains(dtp.path, transformation)) dtps.push_back({dtp.name});
  }
  return heading(route_of(*transformation), "a transformation", transformation->span) + section("Run by", dtps) +
         numbered_steps(std::move(steps)) + lookups(parts_of(*transformation)) +
         fields(program, {&transformation, 1}, transformation->writes);
}

}  // namespace bwchain::explaining
