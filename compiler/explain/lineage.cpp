#include "compiler/explain/lineage.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/explain/ir_text.h"
#include "compiler/explain/page.h"
#include "compiler/explain/uses.h"

namespace bwchain::explaining {
namespace {

using check::Cause;
using check::Influence;
using check::TableInfluence;
using ir::Op;

/// The rules and routines that give one field of a target its value.
struct Setters {
  void add(std::string text, Span where) {
    if (texts.empty()) span = where;
    if (!std::ranges::contains(texts, text)) texts.push_back(std::move(text));
  }

  std::vector<std::string> texts;
  Span span;
  std::set<std::string> constants;
  bool is_all_constants = true;
};

void add_rule(Setters& setters, const ir::Node& rule, Span transformation) {
  const ir::Node& value = rule.in[0];
  if (value.op == Op::constant) setters.constants.insert(literal(value.constant, value.type));
  setters.is_all_constants &= value.op == Op::constant;
  setters.add(one_line(rule.span), rule.span.file ? rule.span : transformation);
}

/// By the fields of the target's package.
std::vector<Setters> setters_of(const Transformation& transformation) {
  const Schema& package = transformation.target->package;
  std::vector<Setters> setters(package.size());
  for (const Transformation::Stage& stage : transformation.stages) {
    const auto add_routine = [&](std::size_t field, Span span) {
      setters[field].add(stage.name, span.file ? span : stage.kernel->span);
      setters[field].is_all_constants = false;
    };
    if (!stage.makes_rows && &stage != &transformation.stages.back()) continue;
    ir::walk(stage.kernel->body, [&](const ir::Node& node) {
      if (node.op == Op::rule) {
        const auto field =
            std::ranges::find(package.fields() | std::views::reverse, node.constant.text(), &Field::name);
        add_rule(setters[package.index_of(*field)], node, transformation.span);
      }
      if (stage.name == "rules" || node.in.empty() || node.in[0].schema != &package) return;
      if (node.op == Op::set_field) add_routine(node.index, node.span);
      for (std::size_t field = 0; node.op == Op::append && field < package.size(); ++field) {
        const ir::Node& value = node.in[2 + field];
        if (value.span.file || (stage.makes_rows && value.op != Op::constant)) add_routine(field, value.span);
      }
    });
  }
  return setters;
}

bool has_fields_of_its_object(const Table& table) { return table.facet <= Table::Facet::change_log; }

}  // namespace

Lineage::Lineage(const Program& program) {
  for (const Transformation& step : program.transformations) writers_.emplace(step.target, &step);
}

Influence Lineage::cause_for(Cause::Kind kind, const std::string& name, Column column) {
  if (column.field) columns_.emplace(name, column);
  return {.is_set = true, .causes = {Cause{kind, name}}};
}

TableInfluence Lineage::fields_of(std::string_view name, const Schema& schema, const Object* object, Cause::Kind kind) {
  TableInfluence table;
  for (const Field& field : schema.fields()) {
    const Column column{object, object ? object->schema.find(field.name) : nullptr};
    table.fields.push_back(cause_for(kind, fmt::format("{}.{}", name, field.name), column));
  }
  return table;
}

TableInfluence Lineage::read(const ir::Node& node, bool scans_its_source) {
  const Table& table = *node.access->table;
  const bool is_source = scans_its_source && node.op != Op::find;
  if (table.facet == Table::Facet::query) return result_of(*table.query, is_source);
  const Cause::Kind kind = is_source ? Cause::Kind::field : Cause::Kind::lookup;
  TableInfluence fields =
      fields_of(table.name, table.schema, has_fields_of_its_object(table) ? table.object : nullptr, kind);
  fields.presence = cause_for(kind, table.name, {});
  return fields;
}

TableInfluence Lineage::result_of(const ir::Function& query, bool scans_its_source) {
  const std::pair key(&query, scans_its_source);
  if (const auto known = of_queries_.find(key); known != of_queries_.end()) return known->second;
  // A select that a function reaches again finds this.
  of_queries_[key].fields.resize(query.result_schema()->size());
  return of_queries_[key] = influence_after(query, true, TableInfluence{}, {},
                                            [&](const ir::Node& node) { return read(node, scans_its_source); });
}

std::vector<Origin> Lineage::origins_of(const Influence& influence) const {
  std::vector<Origin> origins;
  for (const Cause& cause : influence.causes) {
    const auto column = columns_.find(cause.name);
    const Column next = column == columns_.end() ? Column{} : column->second;
    // That a table is read goes without saying beside one of its fields.
    const auto field = influence.causes.lower_bound(Cause{cause.kind, cause.name + "."});
    if (!next.field && field != influence.causes.end() && field->name.starts_with(cause.name + ".")) continue;
    switch (cause.kind) {
      case Cause::Kind::field: origins.push_back({cause.name, next}); break;
      case Cause::Kind::lookup: origins.push_back({"lookup " + cause.name, next, true}); break;
      case Cause::Kind::clock: origins.push_back({"the clock"}); break;
      case Cause::Kind::package: origins.push_back({"other records of the package"}); break;
      case Cause::Kind::environment: origins.push_back({cause.name}); break;
      case Cause::Kind::sign: break;
    }
  }
  if (origins.empty()) origins.push_back({"constants"});
  return origins;
}

Lineage::Derivations Lineage::derive(const Transformation& transformation) {
  const Object& from = *transformation.source;
  const TableInfluence source = fields_of(from.name, from.package, &from, Cause::Kind::field);
  TableInfluence package = source;
  for (const Transformation::Stage& stage : transformation.stages) {
    package = influence_after(*stage.kernel, stage.makes_rows, package, source,
                              [&](const ir::Node& node) { return read(node, false); });
  }
  const std::vector<Setters> setters = setters_of(transformation);
  Derivations derivations(transformation.writes.size());
  for (std::size_t i = 0; i < derivations.size(); ++i) {
    if (!transformation.writes[i]) continue;
    const Setters& own = setters[i];
    Derivation& derivation =
        derivations[i].emplace(route_of(transformation), fmt::format("{}", fmt::join(own.texts, "; ")),
                               own.span.file ? own.span : transformation.span);
    if (!own.is_all_constants || own.constants.empty()) {
      derivation.origins = origins_of(package.fields[i]);
      continue;
    }
    for (const std::string& constant : own.constants) derivation.origins.push_back({"constant " + constant});
  }
  return derivations;
}

Lineage::Derivations Lineage::derive(const Object& object) {
  Derivations derivations(object.schema.size());
  const ir::Function* query = query_of(object);
  const TableInfluence result = query ? result_of(*query, true) : TableInfluence{};
  for (const auto& [field, derivation] : std::views::zip(object.schema.fields(), derivations)) {
    if (const Field* selected = query ? query->result_schema()->find(field.name) : nullptr) {
      derivation.emplace("select", one_line(selected->span), selected->span.file ? selected->span : object.span,
                         origins_of(result.fields[query->result_schema()->index_of(*selected)]));
    } else if (const Field* sent = object.extractor ? object.extractor->schema.find(field.name) : nullptr) {
      const Column column{object.extractor, sent};
      derivation.emplace("load", object.name, object.span, std::vector<Origin>{{column.name(), column}});
    }
  }
  return derivations;
}

const Derivation* Lineage::derivation(const Transformation& transformation, const Field& field) {
  Derivations& known = of_transformations_[&transformation];
  if (known.empty()) known = derive(transformation);
  const std::optional<Derivation>& found = known[transformation.target->schema.index_of(field)];
  return found ? &*found : nullptr;
}

std::vector<const Derivation*> Lineage::derivations(Column column) {
  std::vector<const Derivation*> found;
  Derivations& own = of_objects_[column.object];
  if (own.empty()) own = derive(*column.object);
  if (const auto& selected = own[column.object->schema.index_of(*column.field)]) found.push_back(&*selected);
  for (auto [writer, end] = writers_.equal_range(column.object); writer != end; ++writer) {
    if (const Derivation* written = derivation(*writer->second, *column.field)) found.push_back(written);
  }
  return found;
}

}  // namespace bwchain::explaining
