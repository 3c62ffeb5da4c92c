#include "compiler/check/names.h"
#include "compiler/explain/page.h"
#include "compiler/explain/summaries.h"
#include "compiler/explain/trails.h"
#include "compiler/explain/uses.h"

namespace bwchain::explaining {
namespace {

std::string type_of(const Field& field) {
  std::string text = format_as(field.type);
  switch (field.aggregation) {
    case Aggregation::sum: return text + " sum";
    case Aggregation::min: return text + " min";
    case Aggregation::max: return text + " max";
    default: return text;
  }
}

std::string_view delta_of(const Object& source) {
  switch (source.delta) {
    case DeltaKind::full: return "full";
    case DeltaKind::only_new: return "new";
    case DeltaKind::abr: return "abr";
    case DeltaKind::aim: return "aim";
    case DeltaKind::add: return "add";
  }
  std::unreachable();
}

std::vector<Cells> settings_of(const Object& object) {
  if (object.kind == ObjectKind::open_hub) return {{"to", one_line(object.endpoint.span)}};
  if (object.snapshot) return {{"snapshot", "true"}};
  if (object.kind != ObjectKind::datasource) return {};
  return {{"from", one_line(object.endpoint.span)}, {"delta", std::string(delta_of(object))}};
}

/// The transformations that have the object at one end, by their other end.
std::vector<Cells> neighbours(const Program& program, const Object& object, bool are_sources) {
  std::vector<Cells> rows;
  for (const Transformation& step : program.transformations) {
    if ((are_sources ? step.target : step.source) != &object) continue;
    std::vector<std::string> dtps;
    for (const Dtp& dtp : program.dtps) {
      if (std::ranges::contains(dtp.path, &step))
        dtps.push_back(fmt::format("{} ({})", dtp.name, dtp.full ? "full" : "delta"));
    }
    rows.push_back({(are_sources ? step.source : step.target)->name, listed(dtps)});
  }
  return rows;
}

std::vector<Cells> reads_of(const ir::Function& function) {
  std::vector<Cells> rows;
  for (const Uses::Read& read : Uses(function).reads)
    rows.push_back({read.table->name, read.is_lookup ? "lookup" : ""});
  return rows;
}

template <typename Test>
std::vector<Cells> parts_where(const Program& program, const Test& test) {
  std::vector<Cells> rows;
  for (const Part& part : parts_of(program)) {
    if (test(Uses(*part.kernel))) rows.push_back({part.title, part.kernel->span.place()});
  }
  return rows;
}

std::vector<Cells> fields_of(const Program& program, const Object& object) {
  Lineage lineage(program);
  std::vector<Cells> rows{{"", "field", "type", "comes from"}};
  for (const Field& field : object.schema.fields()) {
    if (field.hidden) continue;
    const Column column{&object, &field};
    rows.push_back({field.is_key() ? "key" : "", field.name, type_of(field),
                    lineage.derivations(column).empty() ? entry_of(column) : listed(roots_of(lineage, column))});
  }
  return rows;
}

}  // namespace

std::string summary(const Program& program, const Object* object) {
  const auto reads_it = [&](const Uses& uses) {
    return std::ranges::contains(uses.reads, object, [](const Uses::Read& read) { return read.table->object; });
  };
  const ir::Function* query = query_of(*object);
  return heading(object->name, check::describe(*object), object->span) + section("Settings", settings_of(*object)) +
         (query ? section("Reads", reads_of(*query)) : "") +
         section("Filled from", neighbours(program, *object, true)) +
         section("Feeds", neighbours(program, *object, false)) + section("Read by", parts_where(program, reads_it)) +
         section("Fields", fields_of(program, *object));
}

std::string summary(const Program& program, Column column) {
  Lineage lineage(program);
  const Field& field = *column.field;
  return heading(column.name(), (field.is_key() ? "key, " : "") + type_of(field),
                 field.span.file ? field.span : column.object->span) +
         tree_of(lineage, column);
}

std::string summary(const Program& program, const ir::Function* function) {
  std::vector<Cells> calls;
  for (const ir::Function* callee : Uses(*function).functions) calls.push_back({callee->name, callee->span.place()});
  const auto calls_it = [&](const Uses& uses) { return std::ranges::contains(uses.functions, function); };
  return heading(function->name, one_line(function->span), function->span) + section("Reads", reads_of(*function)) +
         section("Calls", calls) + section("Called by", parts_where(program, calls_it));
}

}  // namespace bwchain::explaining
