#include "compiler/check/systems.h"

#include "compiler/check/extractors.h"
#include "compiler/check/fields.h"
#include "compiler/check/names.h"
#include "compiler/check/options.h"
#include "compiler/check/tables.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

void add_system(Script& script, Declared& declared, const std::string& name, const System* original) {
  System& system = script.program.systems.emplace_back(System{name, original});
  declared.system = &system;
  const auto add = [&](const ast::Declaration& syntax, std::string_view own_name, ObjectKind kind) {
    const auto [entry, is_new] = script.objects.emplace(fmt::format("{}.{}", name, own_name), Declared{&syntax});
    if (!is_new) {
      if (!original) script.report(syntax.name.span, mistakes::declared_twice, entry->first);
      return;
    }
    Object& part = script.program.objects.emplace_back(Object{.kind = kind, .name = entry->first, .span = syntax.span});
    part.system = &system;
    system.parts.push_back(entry->second.object = &part);
  };
  add(*declared.syntax, "idocs", ObjectKind::idocs);
  for (const ast::Declaration& member : declared.syntax->members) {
    const bool is_table = member.kind == ast::Declaration::Kind::table;
    add(member, member.name.text, is_table ? ObjectKind::application_table : ObjectKind::extractor);
  }
}

const System* find_system(Script& script, std::string_view name) {
  const auto found = script.objects.find(name);
  return found == script.objects.end() ? nullptr : found->second.system;
}

const System& add_mirror(Script& script, const std::string& name, const System& original) {
  Declared& declared = script.objects[name] = {script.objects.at(original.name).syntax};
  add_system(script, declared, name, &original);
  for (const Object* part : declared.system->parts) passes([&] { require_sound(script, *part); });
  return *declared.system;
}

void declare_mirrors(Script& script, const ast::Block& block) {
  for (const ast::Statement& statement : block) {
    declare_mirrors(script, statement.body);
    declare_mirrors(script, statement.otherwise);
    if (statement.kind != ast::Statement::Kind::command || statement.name.text != "mirror" || statement.values.empty())
      continue;
    const System* original = find_system(script, statement.values.front().text);
    for (const ast::Expression& option : statement.options) {
      const bool is_new_name =
          option.label.text == "name" && option.kind == Syntax::name && !script.objects.contains(option.text);
      if (original && !original->original && is_new_name) add_mirror(script, option.text, *original);
    }
  }
}

const System* system_with_part(Script& script, const std::string& part) {
  const auto has_it = [&](const System& s) { return !s.original && script.objects.contains(s.name + "." + part); };
  const std::deque<System>& systems = script.program.systems;
  return std::ranges::count_if(systems, has_it) == 1 ? &*std::ranges::find_if(systems, has_it) : nullptr;
}

std::vector<Field> idoc_fields() {
  return {{.name = "request", .type = int_type}, {.name = "datasource", .type = string_type},
          {.name = "mode", .type = string_type}, {.name = "type", .type = Type::chars(6)},
          {.name = "status", .type = int_type},  {.name = "package", .type = int_type},
          {.name = "rows", .type = int_type},    {.name = "time", .type = timestamp_type}};
}

}  // namespace

void declare_system(Script& script, Declared& declared) {
  add_system(script, declared, declared.syntax->name.text, nullptr);
}

void declare_mirrors(Script& script, const ast::Script& tree) {
  declare_mirrors(script, tree.statements);
  for (const ast::Declaration& declaration : tree.declarations) declare_mirrors(script, declaration.body);
}

Declared* part_of_system(Script& script, const ast::Expression& path) {
  const auto& [own, from] = script.within_system;
  const bool is_within =
      own && path.span.file == from.file && path.span.begin >= from.begin && path.span.end <= from.end;
  const auto part = [&](const System& system) {
    const auto found = script.objects.find(system.name + "." + path.text);
    return found == script.objects.end() ? nullptr : &found->second;
  };
  if (path.kind == Syntax::name) return is_within ? part(*own) : nullptr;
  if (path.kind != Syntax::member || path.operands[0].kind != Syntax::name) return nullptr;

  const std::string& name = path.operands[0].text;
  const System* system = find_system(script, name);
  if (script.guesses_mirrors && !script.objects.contains(name)) {
    if (const System* original = system_with_part(script, path.text)) system = &add_mirror(script, name, *original);
  }
  if (!system) return nullptr;
  if (Declared* found = part(is_within && system == own->original ? *own : *system)) return found;
  std::vector<std::string> known;
  known.reserve(system->parts.size());
  for (const Object* other : system->parts) known.push_back(other->name.substr(name.size() + 1));
  throw Refusal(script.report(path.text_span, mistakes::unknown_object, "table or extractor", path.span.text())
                    .suggest(path.text, known));
}

void check_part_of_system(Script& script, Object& part, const ast::Declaration& syntax) {
  // A mistake is reported for the original alone.
  if (const System* original = part.system->original) require_sound(script, original->own(part));
  if (part.kind == ObjectKind::idocs) return lay_out(script, part, idoc_fields());
  if (part.kind == ObjectKind::extractor) return check_extractor(script, part, syntax);
  settings_of(script, syntax, {"an application table", {}});
  lay_out(script, part, check_fields(script, syntax.fields, FieldOwner::datasource));
}

const System& system_named(Script& script, const ast::Expression& name, const System* original) {
  if (original && script.guesses_mirrors && name.kind == Syntax::name && !script.objects.contains(name.text))
    add_mirror(script, name.text, *original);
  const Declared& declared = declared_as(script, name, "source system or mirror");
  const System* system = name.kind == Syntax::name ? declared.system : nullptr;
  if (!system || (original && system != original && system->original != original)) {
    script.refuse(name.span, mistakes::wrong_object, "this place",
                  original ? fmt::format("a mirror of `{}`", original->name) : "a source system", name.span.text(),
                  system ? "another system" : describe(declared));
  }
  for (const Object* part : system->parts) require_sound(script, *part);
  return *system;
}

}  // namespace bwchain::check
