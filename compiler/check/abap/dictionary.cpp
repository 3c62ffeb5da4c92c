#include "compiler/check/abap/dictionary.h"

#include <ranges>

#include "compiler/check/fields.h"
#include "compiler/check/names.h"
#include "compiler/check/typing.h"

namespace bwchain::abap {
namespace {

using enum Letter;
using Shape = DataType::Shape;

constexpr Scalar chars(int length) { return {c, length}; }

const std::vector<std::pair<Scalar, std::vector<std::string_view>>> data_elements{
    {integer_scalar, {"i", "int4", "int2", "int1", "sytabix", "syindex", "sysubrc", "sydbcnt", "rsarecord"}},
    {{int8}, {"int8"}},
    {float_scalar, {"f", "float", "fltp"}},
    {{decfloat}, {"decfloat34"}},
    {string_scalar, {"string"}},
    {date_scalar,
     {"d", "dats", "datum", "sydatum", "sydats", "budat", "bldat", "erdat", "aedat", "begda", "endda", "rsdateto",
      "rsdatefrom"}},
    {time_scalar, {"t", "tims", "uzeit", "syuzeit"}},
    {chars(1),
     {"c", "abap_bool", "abap_boolean", "boolean", "boole_d", "xfeld", "flag", "rs_bool", "rsobjvers", "rodmupdmod",
      "spras", "langu", "sylangu", "symsgty", "shkzg"}},
    {{n, 1}, {"n"}},
    {{p, 8}, {"p", "timestamp"}},
    {chars(2), {"periv", "vtweg", "spart", "blart"}},
    {chars(3), {"meins", "land1", "mandt"}},
    {chars(4), {"bukrs", "werks_d", "vkorg", "kokrs", "auart", "kurst"}},
    {chars(5), {"waers", "waerk"}},
    {chars(10), {"kunnr", "lifnr", "vbeln", "belnr_d", "kostl", "prctr", "saknr", "hkont"}},
    {chars(18), {"matnr"}},
    {chars(20), {"rstxtsh", "symsgid"}},
    {chars(30), {"rsiobjnm", "rsfieldnm", "fieldname", "rvari_vnam"}},
    {chars(40), {"rstxtmd"}},
    {chars(50), {"symsgv"}},
    {chars(60), {"rstxtlg", "rschavl"}},
    {{n, 2}, {"monat"}},
    {{n, 3}, {"poper", "symsgno"}},
    {{n, 4}, {"gjahr"}},
    {{n, 6}, {"posnr", "spmon"}},
    {{p, 7, 2}, {"dmbtr", "wrbtr"}},
    {{p, 8, 2}, {"netwr"}},
    {{p, 7, 3}, {"menge_d"}},
    {{p, 11, 7}, {"timestampl"}}};

/// SAP's own InfoObjects, for a script that does not declare them.
const std::map<std::string_view, Scalar> standard_info_objects{
    {"calday", date_scalar}, {"date", date_scalar}, {"dateto", date_scalar}, {"datefrom", date_scalar},
    {"time", time_scalar},   {"calmonth", {n, 6}},  {"calmonth2", {n, 2}},   {"calquarter", {n, 5}},
    {"calquart1", {n, 1}},   {"calweek", {n, 6}},   {"calyear", {n, 4}},     {"fiscper", {n, 7}},
    {"fiscper3", {n, 3}},    {"fiscyear", {n, 4}},  {"fiscvarnt", chars(2)}, {"currency", chars(5)},
    {"unit", chars(3)},      {"amount", {p, 9, 2}}, {"quantity", {p, 9, 3}}, {"recordmode", chars(1)}};

const Components monitor_line{{"msgid", chars(20)}, {"msgty", chars(1)},    {"msgno", {n, 3}},
                              {"msgv1", chars(50)}, {"msgv2", chars(50)},   {"msgv3", chars(50)},
                              {"msgv4", chars(50)}, {"detlevel", chars(1)}, {"recno", integer_scalar},
                              {"skipped", chars(1)}};
const Components selection_line{{"iobjnm", chars(30)}, {"fieldname", chars(30)}, {"sign", chars(1)},
                                {"option", chars(2)},  {"low", chars(60)},       {"high", chars(60)}};

/// `char10`, `numc4` and their kin.
std::optional<Scalar> sized_element(std::string_view name) {
  const std::size_t digits = name.find_first_of("0123456789");
  if (digits == std::string_view::npos || name.size() > digits + 4 ||
      name.find_first_not_of("0123456789", digits) != std::string_view::npos)
    return std::nullopt;
  const std::string_view stem = name.substr(0, digits);
  const int length = std::stoi(std::string(name.substr(digits)));
  if ((stem == "char" || stem == "text") && length > 0) return chars(length);
  if ((stem == "numc" || stem == "num") && length > 0 && length <= max_digits) return Scalar{n, length};
  return std::nullopt;
}

Declared* declared_like(Script& script, std::string_view name) {
  for (const std::string& spelling : {std::string(name), fmt::format("0{}", name), fmt::format("/bic/{}", name)}) {
    if (const auto found = script.objects.find(spelling); found != script.objects.end()) return &found->second;
  }
  return nullptr;
}

std::optional<Scalar> info_object(Script& script, std::string_view name) {
  Declared* const declared = declared_like(script, name);
  if (declared && declared->syntax->kind == ast::Declaration::Kind::keyfigure)
    return scalar_of(check_key_figure(script, *declared).type);
  if (declared && declared->object && declared->object->kind == ObjectKind::characteristic) {
    require_sound(script, *declared->object);
    return scalar_of(declared->object->type);
  }
  return std::nullopt;
}

/// Where the script has no InfoObject of that name, its fields may tell; those of DataSources only if no other does.
std::optional<Scalar> field_like(Script& script, std::string_view name, bool of_sources = false) {
  std::optional<Scalar> found;
  for (const Object& object : script.program.objects) {
    if ((object.kind == ObjectKind::datasource) != of_sources) continue;
    for (const Field& field : object.schema.fields()) {
      if (field.hidden || bare_name(field.name) != name) continue;
      if (found && *found != scalar_of(field.type)) return std::nullopt;
      found = scalar_of(field.type);
    }
  }
  return found || of_sources ? found : field_like(script, name, true);
}

std::optional<Scalar> element_named(Script& script, std::string_view name) {
  const bool is_generated = name.starts_with("/bi0/oi") || name.starts_with("/bic/oi");
  if (is_generated) {
    name.remove_prefix(7);
    const auto standard = standard_info_objects.find(name);
    return info_object(script, name).or_else([&] {
      return standard == standard_info_objects.end() ? field_like(script, name) : standard->second;
    });
  }
  const bool is_built_in = name.size() == 1 || name == "string";
  if (const std::optional<Scalar> own = is_built_in ? std::nullopt : info_object(script, name)) return own;
  for (const auto& [scalar, names] : data_elements) {
    if (std::ranges::contains(names, name)) return scalar;
  }
  return sized_element(name);
}

const Object* stored_object(Script& script, std::string_view name) {
  Declared* const declared = declared_like(script, name);
  if (!declared || !declared->object || declared->object->kind == ObjectKind::infosource) return nullptr;
  require_sound(script, *declared->object);
  return declared->object;
}

/// The object behind a generated name, and the letter that tells the kind of table.
std::pair<const Object*, char> generated_table(Script& script, std::string_view name) {
  if (name.size() < 7 || (!name.starts_with("/bi0/") && !name.starts_with("/bic/"))) return {};
  const char kind = name[5];
  name.remove_prefix(6);
  if (std::string_view("pqmt").contains(kind)) {
    const Object* const object = stored_object(script, name);
    if (object && object->kind == ObjectKind::characteristic) return {kind == 't' ? object->texts : object, kind};
  }
  for (const std::string_view suffix : {"00", "2", "7"}) {
    const Object* const object = kind == 'a' && name.ends_with(suffix)
                                     ? stored_object(script, name.substr(0, name.size() - suffix.size()))
                                     : nullptr;
    if (object) return {object, kind};
  }
  return {};
}

void add_column(Lowering& lowering, StoredTable& stored, DataType& type, const std::string& name,
                std::variant<const Field*, std::string_view> column) {
  if (type.component(name)) return;
  const Field* const* const field = std::get_if<const Field*>(&column);
  const DataType* const own = lowering.elementary(field ? scalar_of((*field)->type) : flag_scalar,
                                                  fmt::format("{} {}", stored.table->name, name));
  type.add({name, own, 0, true}, own->leaves);
  stored.columns.push_back(column);
}

}  // namespace

const DataType* record_type(Lowering& lowering, const Object& object) {
  const DataType*& known = lowering.record_types[&object];
  if (known) return known;
  DataType type{.shape = Shape::structure};
  const auto add = [&](const std::string& name, Scalar scalar, const Field& field) {
    const std::string id = object.name + "." + name;
    const bool is_fixed = field.hidden || !field.is_stored() || field.type.is_numeric();
    const Leaf leaf{name, scalar,      is_fixed ? field.type : lowering.held_type(scalar, field.type, id),
                    id,   field.place, field.hidden};
    if (field.hidden) return type.leaves.push_back(leaf);
    type.add({name, lowering.keep({.leaves = {leaf}}), 0, true}, {&leaf, 1});
  };
  for (const Field& field : object.package.fields()) add(field.name, scalar_of(field.type), field);
  add("record", integer_scalar, {.type = int_type, .place = Place::row_request});
  add("$tie", integer_scalar, {.type = int_type, .place = Place::row_number, .hidden = true});
  return known = lowering.keep(std::move(type));
}

std::optional<StoredTable> stored_table(Lowering& lowering, const Term& name) {
  auto [object, kind] = generated_table(lowering.script, name.text);
  if (!object) object = stored_object(lowering.script, name.text);
  if (!object) return std::nullopt;
  StoredTable stored{.table = &object->content()};
  const Schema& schema = stored.table->schema;
  DataType type{.shape = Shape::structure};
  const auto add = [&](const std::string& column, std::variant<const Field*, std::string_view> value) {
    add_column(lowering, stored, type, column, value);
  };
  const bool is_attributes = kind == 'p' || kind == 'q' || kind == 'm';
  const bool has_intervals = is_attributes && object->time_dependent;
  const auto is_bound = [&](const Field& field) {
    return has_intervals && (field.name == "date_from" || field.name == "date_to");
  };
  for (const Field& field : schema.fields()) {
    if (is_attributes && (!field.is_key() || is_bound(field))) break;
    if (!field.hidden) add(kind == 't' && field.name == "language" ? "langu" : field.name, &field);
  }
  if (is_attributes) add("objvers", "A");
  if (has_intervals && kind != 'p') {
    add("dateto", schema.find("date_to"));
    add("datefrom", schema.find("date_from"));
  }
  if (is_attributes) add("changed", "");
  for (const Field& field : schema.fields()) {
    const bool is_elsewhere = (kind == 'p' && field.time_dependent) || (kind == 'q' && !field.time_dependent);
    if (is_attributes && !field.hidden && !is_bound(field) && !is_elsewhere) add(field.name, &field);
  }
  for (const char* const text : {"txtsh", "txtmd", "txtlg"}) {
    if (kind == 't') add(text, schema.find("text"));
  }
  if (kind == 'a') add("recordmode", "");
  if (has_intervals && kind == 'p') stored.must_be_last_day = schema.find("date_to");
  stored.type = lowering.keep(type);
  for (const auto& [leaf, column] : std::views::zip(type.leaves, stored.columns)) {
    if (const Field* const* const field = std::get_if<const Field*>(&column)) leaf.held = (*field)->type;
  }
  stored.stored = lowering.keep(std::move(type));
  return stored;
}

Data StoredTable::row(Lowering& lowering, const Node& variable) const {
  const auto read = [&lowering, variable, columns = columns](std::size_t leaf) {
    const Field* const* const field = std::get_if<const Field*>(&columns[leaf]);
    return field ? field_of(variable, **field)
                 : converted(lowering.scope, lowering.text(std::get<std::string_view>(columns[leaf])), Type::chars(1));
  };
  return {.type = stored, .leaves = stored->leaves, .span = lowering.place, .read = read};
}

const DataType* structure_of(Lowering& lowering, const Components& components, const std::string& id) {
  DataType type{.shape = Shape::structure};
  for (const auto& [name, scalar] : components) {
    const DataType* const own = lowering.elementary(scalar, fmt::format("{} {}", id, name));
    type.add({std::string(name), own}, own->leaves);
  }
  return lowering.keep(std::move(type));
}

const DataType* range_line(Lowering& lowering, Scalar scalar, const std::string& id) {
  return structure_of(lowering, {{"sign", chars(1)}, {"option", chars(2)}, {"low", scalar}, {"high", scalar}}, id);
}

const DataType* dictionary_type(Lowering& lowering, const Term& name, const std::string& id) {
  const std::string& text = name.text;
  if (text == "rstmonitor" || text == "rsmonitor" || text == "rsmonitors")
    return structure_of(lowering, monitor_line, text);
  if (text == "rstr_ty_t_monitor" || text == "rstr_ty_t_monitors")
    return lowering.table_of(structure_of(lowering, monitor_line, text));
  if (text == "rssdlrange") return structure_of(lowering, selection_line, text);
  if (text == "string_table" || text == "stringtab") return lowering.table_of(lowering.elementary(string_scalar));
  if (const std::optional<Scalar> scalar = element_named(lowering.script, text))
    return lowering.elementary(*scalar, id);
  const std::optional<StoredTable> table = stored_table(lowering, name);
  return table ? table->type : nullptr;
}

}  // namespace bwchain::abap
