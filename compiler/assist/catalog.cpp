#include "compiler/assist/catalog.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/assist/declared_symbols.h"
#include "compiler/check/library.h"

namespace bwchain::assist {
namespace {

using enum TokenKind;

constexpr std::string_view library_prefix = "std.";

struct LibraryPart {
  explicit LibraryPart(const LibraryScript& script)
      : file(fmt::format("{}{}", library_prefix, script.name), "", std::string(script.text)), outline(file) {}

  SourceFile file;
  Outline outline;
};

const std::deque<LibraryPart>& library() {
  static const std::deque<LibraryPart> parts(library_scripts().begin(), library_scripts().end());
  return parts;
}

bool is_public(const Entry& entry) { return entry.is_declaration() && !entry[1].span.text().starts_with('_'); }

/// The comment at the top of a file says what it is for.
Symbol module_symbol(const SourceFile& file, std::string name, std::string form) {
  const std::string_view title = file.line(1);
  return {.kind = Symbol::Kind::module,
          .name = std::move(name),
          .form = std::move(form),
          .meaning = std::string(title.starts_with("# ") ? title.substr(2) : ""),
          .span = {&file, file.start(), file.start()}};
}

std::string field_form(const Field& field) {
  return fmt::format("{}{}: {}", field.is_key() ? "key " : "", field.name, field.type);
}

}  // namespace

bool is_in_library(const SourceFile& file) { return file.folder().empty() && file.name().starts_with(library_prefix); }

Catalog::Catalog(const Program& program, const Outline* edited) : program_(program) {
  if (edited) add(*edited, false);
  for (const SourceFile& file : program.files) {
    if (!file.folder().empty() && !(edited && file.name() == edited->file().name()))
      add(outlines_.emplace_back(file), false);
  }
  for (const LibraryPart& part : library()) {
    if (std::ranges::contains(program.files, part.file.name(), &SourceFile::name)) {
      add(part.outline, true);
    } else {
      not_imported_.push_back(&part.outline);
    }
  }

  const auto add_tables = [&](const auto& owners) {
    for (const auto& owner : owners) {
      for (const auto& [facet, table] : owner.tables) tables_[table.name] = &table;
    }
  };
  add_tables(program.objects);
  add_tables(program.dtps);
  add_tables(program.chains);
}

void Catalog::add(const Outline& outline, bool in_library) {
  for (const Entry& entry : outline.entries()) {
    if (!(in_library ? is_public(entry) : entry.is_declaration())) continue;
    declarations_.push_back(&entry);
    if (entry[0].is(FUNCTION, CONST, PARAMETER, TRANSFORMATION, TEST, IMPORT, WAREHOUSE)) continue;
    objects_.emplace(name_of(entry[1]), &entry);
    if (!entry[0].is(SYSTEM)) continue;
    for (const Entry& part : entry.body) {
      if (part.is_declaration()) objects_.emplace(name_of(entry[1]) + "." + name_of(part[1]), &part);
    }
  }
}

Symbols Catalog::declared(Symbol::Kind kind) const {
  Symbols symbols;
  for (const Entry* entry : declarations_) {
    if (Symbol symbol = declared_symbol(*entry); symbol.kind == kind) symbols.push_back(std::move(symbol));
  }
  return symbols;
}

Symbols Catalog::declared_by(std::initializer_list<TokenKind> keywords) const {
  Symbols symbols;
  for (const Entry* entry : declarations_) {
    if (std::ranges::contains(keywords, (*entry)[0].kind)) symbols.push_back(declared_symbol(*entry));
  }
  return symbols;
}

Symbols Catalog::not_imported() const {
  Symbols symbols;
  for (const Outline* part : not_imported_) {
    for (const Entry& entry : part->entries() | std::views::filter(is_public)) {
      symbols.push_back(declared_symbol(entry));
      symbols.back().meaning += fmt::format("\n\nIt needs `import {}`.", part->file().name());
    }
  }
  return symbols;
}

const Entry* Catalog::object(std::string_view name) const {
  const auto found = objects_.find(name);
  return found == objects_.end() ? nullptr : found->second;
}

const Entry* Catalog::function(std::string_view name) const {
  const auto found = std::ranges::find_if(
      declarations_, [&](const Entry* entry) { return (*entry)[0].is(FUNCTION) && name_of((*entry)[1]) == name; });
  return found == declarations_.end() ? nullptr : *found;
}

const Entry* Catalog::owner_of(std::string_view table) const {
  const Entry* owner = object(table);
  return owner || !table.contains('.') ? owner : owner_of(table.substr(0, table.rfind('.')));
}

Symbols Catalog::tables_of(std::string_view name) const {
  const Entry* owner = owner_of(name);
  Symbols symbols = owner && (*owner)[0].is(SYSTEM) && !name.contains('.') ? part_symbols(*owner) : Symbols();
  const std::string prefix = fmt::format("{}.", name);
  for (auto next = tables_.lower_bound(prefix); next != tables_.end() && next->first.starts_with(prefix); ++next) {
    const std::string member = next->first.substr(prefix.size());
    if (member.contains('.') || object(next->first)) continue;
    std::string form = next->first + " {";
    for (const Field& field : next->second->schema.fields()) {
      if (!field.hidden) form += "\n  " + field_form(field);
    }
    symbols.push_back({.kind = Symbol::Kind::table,
                       .name = member,
                       .form = form + "\n}",
                       .meaning = fmt::format("A table of `{}`.", name),
                       .span = owner ? (*owner)[1].span : Span()});
  }
  return symbols;
}

Symbols Catalog::fields_in(const Schema* schema, std::string_view table) const {
  const Entry* owner = owner_of(table);
  Symbols written = owner ? field_symbols(*owner, table) : Symbols();
  if (!schema) return written;

  std::map<std::string, Symbol> by_name;
  for (const Symbol& field : written) by_name.emplace(field.name, field);
  Symbols fields;
  for (const Field& field : schema->fields()) {
    if (field.hidden) continue;
    const auto own = by_name.find(field.name);
    Symbol& symbol =
        fields.emplace_back(own != by_name.end() && field.span.file
                                ? own->second
                                : Symbol{.kind = Symbol::Kind::field,
                                         .name = field.name,
                                         .meaning = fmt::format("A field of `{}`.", table),
                                         .span = field.span.file || !owner ? field.span : (*owner)[1].span});
    if (field.characteristic || !symbol.form.contains(':')) symbol.form = field_form(field);
    symbol.characteristic = field.characteristic ? field.characteristic->name : "";
  }
  return fields;
}

Symbols Catalog::fields_of(std::string_view table) const {
  const auto found = tables_.find(table);
  return fields_in(found == tables_.end() ? nullptr : &found->second->schema, table);
}

Symbols Catalog::package_of(std::string_view object) const {
  const auto found = tables_.find(object);
  const Object* checked = found == tables_.end() ? nullptr : found->second->object;
  return checked && checked->package.size() > 0 ? fields_in(&checked->package, object) : fields_of(object);
}

Symbols Catalog::library_parts() const {
  Symbols symbols;
  for (const LibraryPart& part : library()) {
    symbols.push_back(
        module_symbol(part.file, part.file.name().substr(library_prefix.size()), "import " + part.file.name()));
    std::vector<std::string> names;
    for (const Entry& entry : part.outline.entries()) {
      if (is_public(entry) && !entry[0].is(IMPORT)) names.push_back(name_of(entry[1]));
    }
    symbols.back().meaning += fmt::format("\n\nIt has `{}`.", fmt::join(names, "`, `"));
  }
  return symbols;
}

Symbols Catalog::imported_file(const SourceFile& importer, std::string_view name) const {
  const std::filesystem::path path = (std::filesystem::path(importer.name()).parent_path() / name).lexically_normal();
  const auto file = std::ranges::find(program_.files, path.string(), &SourceFile::name);
  if (file == program_.files.end()) return {};
  return {module_symbol(*file, std::string(name), fmt::format("import \"{}\"", file->name()))};
}

}  // namespace bwchain::assist
