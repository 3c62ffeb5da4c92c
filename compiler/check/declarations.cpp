#include "compiler/check/declarations.h"

#include <algorithm>

#include "compiler/check/chains.h"
#include "compiler/check/library.h"
#include "compiler/check/prompt.h"
#include "compiler/check/systems.h"
#include "compiler/source/script_files.h"
#include "compiler/syntax/parse.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Declaration::Kind;

const std::map<Syntax, ObjectKind> object_kinds{{Syntax::characteristic, ObjectKind::characteristic},
                                                {Syntax::datasource, ObjectKind::datasource},
                                                {Syntax::datastore, ObjectKind::datastore},
                                                {Syntax::cube, ObjectKind::cube},
                                                {Syntax::infosource, ObjectKind::infosource},
                                                {Syntax::virtual_, ObjectKind::virtual_provider},
                                                {Syntax::view, ObjectKind::view},
                                                {Syntax::openhub, ObjectKind::open_hub}};

bool import_part(Script& script, const ast::Expression& name) {
  const auto part = std::ranges::find(library_scripts(), name.text, &LibraryScript::name);
  if (name.kind != ast::Expression::Kind::member || name.operands[0].text != "std" || part == library_scripts().end()) {
    std::vector<std::string> known;
    for (const LibraryScript& other : library_scripts()) known.emplace_back(other.name);
    script.report(name.span, mistakes::unknown_library, name.text).suggest(name.text, known);
    return false;
  }
  return import_library(script, name.text);
}

bool import(Script& script, const ast::Declaration& declaration) {
  const ast::Expression& name = *declaration.value;
  if (name.kind != ast::Expression::Kind::text) return import_part(script, name);
  const std::filesystem::path path =
      (std::filesystem::path(name.span.file->name()).parent_path() / name.text).lexically_normal();
  std::error_code ignored;
  if (script.imported.contains(std::filesystem::weakly_canonical(path, ignored).string())) return true;
  if (script.waiting == longest_row) {
    script.report(name.span, mistakes::too_large, longest_row, "files that each import the next");
    return false;
  }
  // What an imported file would run or test is its own affair.
  const std::size_t tests = script.tests.size();
  ++script.waiting;
  const bool is_read = collect_file(script, path, name.span) != nullptr;
  --script.waiting;
  script.tests.resize(tests);
  return is_read;
}

Declared* enter(Script& script, Namespace& names, const ast::Declaration& syntax, bool in_library) {
  const auto [entry, is_new] = names.emplace(syntax.name.text, Declared{.syntax = &syntax, .in_library = in_library});
  if (is_new) return &entry->second;
  const ast::Declaration& first = *entry->second.syntax;
  script.report((in_library ? first : syntax).name.span, mistakes::declared_twice, syntax.name.text)
      .note("the other is here", (in_library ? syntax : first).name.span);
  return nullptr;
}

void enter_object(Script& script, const ast::Declaration& syntax, bool in_library) {
  Declared* const declared = enter(script, script.objects, syntax, in_library);
  if (!declared) return;
  Program& program = script.program;
  if (const auto kind = object_kinds.find(syntax.kind); kind != object_kinds.end()) {
    declared->object =
        &program.objects.emplace_back(Object{.kind = kind->second, .name = syntax.name.text, .span = syntax.span});
  } else if (syntax.kind == Syntax::dtp) {
    declared->dtp = &program.dtps.emplace_back(Dtp{.name = syntax.name.text, .span = syntax.span});
  } else if (syntax.kind == Syntax::chain) {
    declared->chain = &program.chains.emplace_back(Chain{.name = syntax.name.text, .span = syntax.span});
    add_history_tables(*declared->chain);
  } else if (syntax.kind == Syntax::system) {
    declare_system(script, *declared);
  }
}

/// False if it is an import that cannot be read.
bool enter(Script& script, const ast::Declaration& syntax, bool in_library) {
  switch (syntax.kind) {
    case Syntax::import: return import(script, syntax);
    case Syntax::warehouse:
      if (const ast::Declaration* first = std::exchange(script.warehouse, &syntax)) {
        script.report(syntax.span, mistakes::declared_twice, "warehouse").note("the other is here", first->span);
      }
      break;
    case Syntax::parameter:
    case Syntax::constant: enter(script, in_library ? script.library_values : script.values, syntax, in_library); break;
    case Syntax::function:
      enter(script, in_library ? script.library_functions : script.functions, syntax, in_library);
      break;
    case Syntax::transformation: script.transformations.push_back(&syntax); break;
    case Syntax::test: script.tests.push_back(&syntax); break;
    default: enter_object(script, syntax, in_library);
  }
  return true;
}

}  // namespace

bool import_library(Script& script, std::string_view name) {
  const std::string full_name = fmt::format("std.{}", name);
  if (!script.imported.insert(full_name).second) return true;
  const std::string_view text = std::ranges::find(library_scripts(), name, &LibraryScript::name)->text;
  return collect(script, script.program.files.emplace_back(full_name, "", std::string(text)), true) != nullptr;
}

bool collect(Script& script, const ast::Declaration& syntax) {
  const auto typed = script.replacements.find(declared_name(syntax));
  if (typed == script.replacements.end()) return enter(script, syntax, false);
  // The test of an imported file is dropped, and must not take a typed one with it.
  const bool waits = !typed->second || (syntax.kind == Syntax::test && typed->second != &syntax);
  return waits || enter(script, *std::exchange(typed->second, nullptr), false);
}

const ast::Script* collect(Script& script, const SourceFile& file, bool in_library) {
  std::optional<ast::Script> parsed = parse(file, script.diagnostics);
  if (!parsed) return nullptr;
  const ast::Script& tree = script.trees.emplace_back(std::move(*parsed));
  bool is_complete = true;
  for (const ast::Declaration& syntax : tree.declarations)
    is_complete &= in_library ? enter(script, syntax, true) : collect(script, syntax);
  return is_complete ? &tree : nullptr;
}

const ast::Script* collect_file(Script& script, const std::filesystem::path& path, Span import) {
  if (path.extension() == ".abap") {
    script.report(import, mistakes::unreadable_import, path.string(), "it is ABAP, and not a script")
        .cure(R"(name it in a transformation, as in `end routine abap("file.abap")`)");
    return nullptr;
  }
  std::error_code ignored;
  const std::filesystem::path canonical = std::filesystem::weakly_canonical(path, ignored);
  const auto unsaved = script.unsaved.find(canonical);
  std::expected<std::string, std::string> text = unsaved == script.unsaved.end() ? read_script(path) : unsaved->second;
  if (!text) {
    script.report(import, mistakes::unreadable_import, path.string(), text.error());
    return nullptr;
  }
  script.imported.insert(canonical.string());
  const std::filesystem::path folder = std::filesystem::absolute(path).parent_path().lexically_normal();
  return collect(script, script.program.files.emplace_back(path.string(), folder, std::move(*text)));
}

}  // namespace bwchain::check
