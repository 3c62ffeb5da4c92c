#include "compiler/check/objects.h"

#include <algorithm>

#include "compiler/check/datasources.h"
#include "compiler/check/fields.h"
#include "compiler/check/names.h"
#include "compiler/check/open_hubs.h"
#include "compiler/check/options.h"
#include "compiler/check/reads.h"
#include "compiler/check/select.h"
#include "compiler/check/systems.h"
#include "compiler/check/tables.h"

namespace bwchain::check {
namespace {

using Facet = Table::Facet;
using Fields = std::vector<Field>;

constexpr int longest_node_name = 60;

void check_datastore(Script& script, Object& object, const ast::Declaration& syntax) {
  const Options settings = settings_of(script, syntax, datastore_settings);
  const std::string_view kind = settings.word("kind");
  if (kind != "standard") object.kind = kind == "direct" ? ObjectKind::direct : ObjectKind::write_optimized;
  object.snapshot = settings.flag("snapshot");
  if (object.snapshot && kind != "standard") {
    script.refuse(settings.find("snapshot")->span, mistakes::bad_setting, "snapshot", "is for a standard DataStore");
  }
  lay_out(script, object,
          check_fields(script, syntax.fields, kind == "standard" ? FieldOwner::datastore : FieldOwner::other));
}

void check_cube(Script& script, Object& object, const ast::Declaration& syntax) {
  settings_of(script, syntax, {"a cube", {}});
  Fields fields = check_fields(script, syntax.fields, FieldOwner::cube);
  for (const Field& field : fields) {
    if (field.is_key() || field.is_combined()) continue;
    throw Refusal(
        script.report(field.span, mistakes::bad_fields, field.name, "is no number, so the cube cannot add it up")
            .cure("mark it `key` to make it a dimension"));
  }
  if (std::ranges::all_of(fields, &Field::is_key))
    script.refuse(syntax.span, mistakes::bad_fields, object.name, "has no key figure");
  lay_out(script, object, std::move(fields));
}

Fields key_of_characteristic(Script& script, const Object& characteristic) {
  Fields key;
  for (const Object* part = &characteristic; part; part = part->compound) {
    if (part->type == Type{}) throw Refusal();
    if (std::ranges::contains(key, part, &Field::characteristic))
      script.refuse(part->span, mistakes::circular, part->name);
    script.require_at_most(longest_row, key.size() + 1, characteristic.span, "characteristics in a compound");
    key.insert(
        key.begin(),
        {.name = part->name, .type = part->type, .place = Place::key, .span = part->span, .characteristic = part});
  }
  return key;
}

const Object& add_part(Script& script, const Object& owner, ObjectKind kind, std::string_view name, Fields fields) {
  Object& part = script.program.objects.emplace_back();
  part.kind = kind;
  part.name = fmt::format("{}.{}", owner.name, name);
  part.span = owner.span;
  part.owner = &owner;
  part.last_duplicate_wins = owner.last_duplicate_wins;
  part.manual_activation = owner.manual_activation && kind == ObjectKind::hierarchy;
  lay_out(script, part, std::move(fields));
  return part;
}

void check_characteristic(Script& script, Object& object, const ast::Declaration& syntax) {
  const Fields key = key_of_characteristic(script, object);
  const Fields attributes = check_fields(script, syntax.fields, FieldOwner::characteristic);
  object.time_dependent = std::ranges::any_of(attributes, &Field::time_dependent);
  Fields fields = key;
  if (object.time_dependent) {
    fields.push_back({.name = "date_from", .type = date_type, .place = Place::key});
    fields.push_back({.name = "date_to", .type = date_type});
  }
  for (const Field& attribute : attributes) {
    if (attribute.is_key())
      script.refuse(attribute.span, mistakes::bad_fields, attribute.name, "cannot be a key: use `compound`");
    if (std::ranges::contains(fields, attribute.name, &Field::name)) {
      script.refuse(attribute.span, mistakes::reserved_field, object.name, attribute.name);
    }
    fields.push_back(attribute);
  }
  lay_out(script, object, std::move(fields));

  Fields texts = key;
  texts.push_back({.name = "language", .type = Type::chars(2), .place = Place::key});
  texts.push_back({.name = "text", .type = string_type});
  object.texts = &add_part(script, object, ObjectKind::texts, "texts", std::move(texts));

  // Leaves are padded like the characteristic's values, so that they are found.
  const int padding = object.type.kind == Kind::numc ? object.type.length : object.type.alpha;
  const Type node = Type::chars(std::max<int>(longest_node_name, object.type.length), padding);
  object.hierarchy = &add_part(script, object, ObjectKind::hierarchy, "hierarchy",
                               {{.name = "hierarchy", .type = Type::chars(longest_node_name), .place = Place::key},
                                {.name = "node", .type = node, .place = Place::key},
                                {.name = "parent", .type = node}});
}

void check_view(Script& script, Object& object, const ast::Declaration& syntax) {
  const ir::Function& query =
      query_kernel(Scope(script, script.new_function("view", syntax.span)), *syntax.value->query);
  const Fields& columns = query.result_schema()->fields();
  for (const Field& column : columns) {
    if (column.hidden || std::ranges::count(columns, column.name, &Field::name) == 1) continue;
    throw Refusal(script.report(column.span, mistakes::declared_twice, column.name).cure("name the columns with `as`"));
  }
  object.schema = *query.result_schema();
  add_objects_read(query, object.reads);
  Fields package = columns;
  package.push_back({.name = "recordmode", .type = record_mode_type, .place = Place::row_mode, .hidden = true});
  object.package = Schema(std::move(package));
  object.tables[Facet::content] = {object.name, Facet::content, &object, nullptr, &query, object.schema};
}

}  // namespace

void check_characteristic_heading(Script& script, Declared& declared) {
  const ast::Declaration& syntax = *declared.syntax;
  Object& object = *declared.object;
  if (const std::string& name = syntax.type->name.text; script.objects.contains(name) && !is_built_in_type(name)) {
    script.refuse(syntax.type->span, mistakes::bad_type, syntax.type->span.text(),
                  "a characteristic spells its type out");
  }
  const Options settings = settings_of(script, syntax, characteristic_settings);
  object.lowercase = settings.flag("lowercase");
  object.checks_values = settings.flag("check");
  object.last_duplicate_wins = settings.word("duplicates") == "last";
  object.manual_activation = settings.word("activation") == "manual";
  if (const ast::Expression* compound = settings.find("compound")) {
    const Declared& parent = declared_as(script, *compound, "characteristic");
    if (!parent.object || parent.object->kind != ObjectKind::characteristic) {
      script.refuse(compound->span, mistakes::wrong_object, "`compound`", "a characteristic", compound->text,
                    describe(parent));
    }
    object.compound = parent.object;
  }
  const Type type = check_type(script, *syntax.type);
  if (type == decimal_type)
    script.refuse(syntax.type->span, mistakes::bad_type, "dec", "a characteristic needs a size");
  object.type = type;
}

void check_object(Script& script, Declared& declared) {
  script.once(declared, [&] {
    Object& object = *declared.object;
    const ast::Declaration& syntax = *declared.syntax;
    switch (object.kind) {
      case ObjectKind::datasource: return check_datasource(script, object, syntax);
      case ObjectKind::datastore: return check_datastore(script, object, syntax);
      case ObjectKind::cube: return check_cube(script, object, syntax);
      case ObjectKind::characteristic: return check_characteristic(script, object, syntax);
      case ObjectKind::open_hub: return check_open_hub(script, object, syntax);
      case ObjectKind::application_table:
      case ObjectKind::extractor:
      case ObjectKind::idocs: return check_part_of_system(script, object, syntax);
      case ObjectKind::view: return check_view(script, object, syntax);
      default:
        settings_of(script, syntax, {describe(object), {}});
        const bool combines = object.kind == ObjectKind::virtual_provider;
        lay_out(script, object,
                check_fields(script, syntax.fields, combines ? FieldOwner::datastore : FieldOwner::other));
    }
  });
}

}  // namespace bwchain::check
