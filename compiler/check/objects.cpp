#include "compiler/check/objects.h"

#include <algorithm>

#include "compiler/check/endpoints.h"
#include "compiler/check/fields.h"
#include "compiler/check/influence.h"
#include "compiler/check/names.h"
#include "compiler/check/options.h"
#include "compiler/check/select.h"

namespace bwchain::check {
namespace {

using Facet = Table::Facet;
using Fields = std::vector<Field>;

constexpr int longest_node_name = 60;

const Field mode_field{.name = "recordmode", .type = record_mode_type, .place = Place::row_mode};
const Field request_field{.name = "request", .type = int_type, .place = Place::row_request};
const Field record_field{.name = "record", .type = int_type, .place = Place::row_number};

Options settings_of(Script& script, const ast::Declaration& syntax, const OptionSet& known) {
  const Scope scope(script, script.new_function("settings", syntax.span));
  return {scope, syntax.settings, known, "setting"};
}

void add_table(Script& script, Object& object, Facet facet, std::string_view suffix, const Fields& added) {
  Fields fields = object.schema.fields();
  if (const Field* faults = object.schema.fault_field()) {
    Field& shown = fields[object.schema.index_of(*faults)];
    shown.name = "fault";
    shown.hidden = object.schema.find(shown.name) != nullptr;
  }
  for (const Field& field : added) {
    if (const Field* own = object.schema.find(field.name)) {
      throw Refusal(
          script.report(own->span, mistakes::reserved_field, object.name, field.name).cure("give it another name"));
    }
    fields.push_back(field);
  }
  object.tables[facet] = {object.name + std::string(suffix), facet, &object, nullptr, nullptr,
                          Schema(std::move(fields))};
}

void check_companions(Script& script, const Object& object, const Fields& fields) {
  for (const Field& field : fields) {
    const Object* parent = field.characteristic ? field.characteristic->compound : nullptr;
    if (parent && !std::ranges::contains(fields, parent, &Field::characteristic)) {
      script.refuse(field.span, mistakes::bad_fields, field.name,
                    fmt::format("is compounded to `{}`, which `{}` must then hold too", parent->name, object.name));
    }
    if (field.measured_in.empty()) continue;
    const auto measure = std::ranges::find(fields, field.measured_in, &Field::name);
    const bool must_be_key = field.is_combined();
    if (measure == fields.end() || (must_be_key && !measure->is_key())) {
      throw Refusal(script
                        .report(field.span, mistakes::bad_fields, field.name,
                                fmt::format("is measured in `{}`, which is not a {}field of `{}`", field.measured_in,
                                            must_be_key ? "key " : "", object.name))
                        .note("amounts in different currencies or units must not be combined"));
    }
  }
}

/// Gives an object its schemas and tables.
void lay_out(Script& script, Object& object, Fields fields) {
  if (fields.empty()) script.refuse(object.span, mistakes::bad_fields, object.name, "has no fields");
  check_companions(script, object, fields);
  const bool has_key = std::ranges::any_of(fields, &Field::is_key);
  if (!has_key && object.has_change_log()) {
    throw Refusal(script.report(object.span, mistakes::bad_fields, object.name, "has no key")
                      .cure("mark its key fields with `key`"));
  }
  const bool accumulates = std::ranges::any_of(fields, [](const Field& f) { return f.is_combined(); });
  const std::size_t own_count = fields.size();
  if (object.has_change_log() || (object.kind == ObjectKind::virtual_provider && (has_key || accumulates))) {
    fields.push_back({.name = "$writers", .type = Type::numc(9), .hidden = true});
    if (accumulates)
      fields.push_back({.name = "$feeds", .type = int_type, .aggregation = Aggregation::sum, .hidden = true});
  }
  object.schema = Schema(fields);
  if (fields.size() > own_count) object.writers = &object.schema[own_count];
  if (fields.size() > own_count + 1) object.feeds = &object.schema[own_count + 1];

  // A DataSource's own field of that name hides the one that every package has.
  fields.push_back(mode_field);
  fields.back().hidden = object.kind == ObjectKind::datasource && object.schema.find(mode_field.name);
  object.package = Schema(std::move(fields));

  switch (object.kind) {
    case ObjectKind::datasource: add_table(script, object, Facet::content, "", {request_field, record_field}); break;
    case ObjectKind::write_optimized:
      add_table(script, object, Facet::content, "", {mode_field, request_field, record_field});
      break;
    default: add_table(script, object, Facet::content, "", {});
  }
  if (object.waits_for_activation()) add_table(script, object, Facet::inbound, ".inbound", {mode_field, request_field});
  if (object.has_change_log()) add_table(script, object, Facet::change_log, ".changelog", {mode_field, request_field});
  if (object.is_stored()) {
    (object.tables[Facet::requests] = requests_table(object.name)).object = &object;
  }
}

void check_datasource(Script& script, Object& object, const ast::Declaration& syntax) {
  Fields fields;
  const bool fields_pass = passes([&] { fields = check_fields(script, syntax.fields, FieldOwner::datasource); });
  const Options settings = settings_of(script, syntax, datasource_settings);
  const ast::Expression* from = settings.find("from");
  if (!from) {
    throw Refusal(script.report(syntax.span, mistakes::bad_setting, "from", "is missing")
                      .cure("add `from = csv(\"file.csv\")`, or `from = push()` to fill it with `insert`"));
  }
  object.endpoint = check_endpoint(Scope(script, script.new_function("from", from->span)), *from, false);
  if (!fields_pass) throw Refusal();

  const std::map<std::string_view, DeltaKind> kinds{{"full", DeltaKind::full},
                                                    {"new", DeltaKind::only_new},
                                                    {"abr", DeltaKind::abr},
                                                    {"aim", DeltaKind::aim},
                                                    {"add", DeltaKind::add}};
  object.delta = kinds.at(settings.word("delta"));
  object.delta_is_declared = settings.find("delta") != nullptr;
  if (settings.word("errors") == "keep")
    fields.push_back({.name = std::string(fault_field_name), .type = string_type, .hidden = true});
  lay_out(script, object, std::move(fields));
  for (const Field& field : object.schema.fields()) {
    if (field.type != record_mode_type) continue;
    if (object.mode_field || field.is_key()) {
      script.refuse(field.span, mistakes::bad_fields, object.name,
                    "can have only one record mode field, outside its key");
    }
    object.mode_field = &field;
  }
  if (object.delta == DeltaKind::abr && !object.mode_field) {
    script.report(settings.find("delta")->span, mistakes::abr_without_mode, object.name)
        .note(
            "An amount changes from 10 to 15, and the source sends -10 as the before image and 15 as the after image.\n"
            "A deletion sends only -15, which would be taken for the new amount.")
        .cure("declare the column that marks them, such as `rocancel: recordmode`");
  }
}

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
  package.push_back(mode_field);
  package.back().hidden = true;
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
      case ObjectKind::view: return check_view(script, object, syntax);
      default:
        settings_of(script, syntax, {describe(object), {}});
        const bool combines = object.kind == ObjectKind::virtual_provider;
        lay_out(script, object,
                check_fields(script, syntax.fields, combines ? FieldOwner::datastore : FieldOwner::other));
    }
  });
}

Table requests_table(std::string_view owner) {
  return {.name = fmt::format("{}.requests", owner),
          .facet = Facet::requests,
          .schema = Schema({{.name = "request", .type = int_type, .place = Place::key},
                            {.name = "mode", .type = string_type},
                            {.name = "status", .type = Type::chars(5)},
                            {.name = "rows", .type = int_type},
                            {.name = "started", .type = timestamp_type},
                            {.name = "seconds", .type = Type::fixed(12, 3)},
                            {.name = "message", .type = string_type}})};
}

}  // namespace bwchain::check
