#include "compiler/check/names.h"

#include <algorithm>

#include "compiler/check/dtps.h"
#include "compiler/check/file_tables.h"
#include "compiler/check/library.h"
#include "compiler/check/objects.h"
#include "compiler/check/systems.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

const std::map<std::string_view, Table::Facet> facets{
    {"inbound", Table::Facet::inbound},   {"changelog", Table::Facet::change_log},
    {"requests", Table::Facet::requests}, {"errors", Table::Facet::errors},
    {"runs", Table::Facet::runs},         {"steps", Table::Facet::steps},
    {"log", Table::Facet::log},           {"setup", Table::Facet::setup},
    {"pending", Table::Facet::pending},   {"queue", Table::Facet::queue},
    {"pointers", Table::Facet::pointers}};

const Table& facet_of(Script& script, const std::map<Table::Facet, Table>& tables, const ast::Expression& member,
                      std::vector<std::string> known) {
  for (const auto& [name, facet] : facets) {
    if (!tables.contains(facet)) continue;
    if (name == member.text) return tables.at(facet);
    known.emplace_back(name);
  }
  throw Refusal(script.report(member.text_span, mistakes::unknown_object, "table", member.span.text())
                    .suggest(member.text, known));
}

bool names_part_of_characteristic(const ast::Expression& path) {
  return path.kind == Syntax::member && (path.text == "texts" || path.text == "hierarchy");
}

}  // namespace

Declared& declared_as(Script& script, const ast::Expression& path, std::string_view wanted) {
  if (Declared* part = part_of_system(script, path)) {
    if (part->state == Declared::State::failed) throw Refusal();
    return *part;
  }
  if (path.kind == Syntax::member) return declared_as(script, path.operands[0], wanted);
  if (path.kind != Syntax::name) script.refuse(path.span, mistakes::unknown_object, wanted, path.span.text());
  if (const auto found = script.objects.find(path.text); found != script.objects.end()) {
    if (found->second.state == Declared::State::failed) throw Refusal();
    return found->second;
  }
  Diagnostic& diagnostic = script.report(path.span, mistakes::unknown_object, wanted, path.text);
  if (const auto part = library_part_declaring("datastore " + path.text + " ")) {
    throw Refusal(diagnostic.cure(fmt::format("add `import std.{}`", *part)));
  }
  throw Refusal(diagnostic.suggest(path.text, names_of(script.objects)));
}

void require_sound(Script& script, const Object& object) {
  check_object(script, script.objects.at(object.owner ? object.owner->name : object.name));
}

Object& object_named(Script& script, const ast::Expression& path) {
  Declared& declared = declared_as(script, path, "object");
  const bool is_part = names_part_of_characteristic(path) && path.operands[0].kind == Syntax::name && declared.object &&
                       declared.object->kind == ObjectKind::characteristic;
  if (!declared.object || (path.kind == Syntax::member && !is_part && !part_of_system(script, path))) {
    script.refuse(path.span, mistakes::wrong_object, "this place", "an object that holds or passes on data",
                  path.span.text(), path.kind == Syntax::member ? "not one" : describe(declared));
  }
  check_object(script, declared);
  if (!is_part) return *declared.object;
  return to_change(path.text == "texts" ? *declared.object->texts : *declared.object->hierarchy);
}

const Table& table_named(Script& script, const ast::Expression& path) {
  if (names_file(path)) return file_table({script, script.new_function("file", path.span)}, path);
  Declared& declared = declared_as(script, path, "table");
  const bool is_facet =
      path.kind == Syntax::member && !names_part_of_characteristic(path) && !part_of_system(script, path);
  if (is_facet && declared.chain && path.operands[0].kind == Syntax::name)
    return facet_of(script, declared.chain->tables, path, {});
  if (is_facet && declared.dtp && path.operands[0].kind == Syntax::name) {
    return facet_of(script, check_dtp_route(script, declared).tables, path, {});
  }
  const Object& object = object_named(script, is_facet ? path.operands[0] : path);
  if (is_facet) {
    return facet_of(script, object.tables, path,
                    object.texts ? std::vector<std::string>{"texts", "hierarchy"} : std::vector<std::string>{});
  }
  if (object.kind == ObjectKind::infosource) {
    script.refuse(path.span, mistakes::wrong_object, "this place", "a table", object.name,
                  "an InfoSource, which holds nothing");
  }
  return object.content();
}

std::string_view describe(const Object& object) {
  switch (object.kind) {
    case ObjectKind::datasource: return "a DataSource";
    case ObjectKind::datastore: return "a DataStore";
    case ObjectKind::write_optimized: return "a write-optimized DataStore";
    case ObjectKind::direct: return "a direct-update DataStore";
    case ObjectKind::cube: return "a cube";
    case ObjectKind::characteristic: return "a characteristic";
    case ObjectKind::texts: return "a table of texts";
    case ObjectKind::hierarchy: return "a table of hierarchies";
    case ObjectKind::infosource: return "an InfoSource";
    case ObjectKind::virtual_provider: return "a virtual provider";
    case ObjectKind::view: return "a view";
    case ObjectKind::open_hub: return "an open hub";
    case ObjectKind::application_table: return "an application table";
    case ObjectKind::extractor: return "an extractor";
    case ObjectKind::idocs: return "a table of IDocs";
  }
  std::unreachable();
}

std::string_view describe(const Declared& declared) {
  if (declared.object) return describe(*declared.object);
  return declared.dtp ? "a DTP" : declared.chain ? "a chain" : declared.system ? "a source system" : "a key figure";
}

}  // namespace bwchain::check
