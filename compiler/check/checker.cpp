#include "compiler/check/checker.h"

#include <algorithm>

#include "compiler/check/calls.h"
#include "compiler/check/chains.h"
#include "compiler/check/declarations.h"
#include "compiler/check/dtps.h"
#include "compiler/check/expressions.h"
#include "compiler/check/fields.h"
#include "compiler/check/objects.h"
#include "compiler/check/processes.h"
#include "compiler/check/prompt.h"
#include "compiler/check/schedules.h"
#include "compiler/check/selections.h"
#include "compiler/check/systems.h"
#include "compiler/check/transformations.h"
#include "compiler/check/write_checks.h"
#include "compiler/syntax/parse.h"

namespace bwchain {
namespace {

using namespace check;
using Syntax = ast::Declaration::Kind;

Scope top_level(Script& script) { return {script, script.new_function("script", {})}; }

void check_given_parameters(Script& script) {
  std::vector<std::string> parameters;
  for (const auto& [name, declared] : script.values) {
    if (declared.syntax->kind == Syntax::parameter) parameters.push_back(name);
  }
  for (const auto& [name, value] : script.given_parameters) {
    if (!std::ranges::contains(parameters, name))
      script.report({}, mistakes::unknown_parameter, name).suggest(name, parameters);
  }
}

void check_objects(Script& script) {
  for (auto& [name, declared] : script.objects) {
    if (declared.syntax->kind != Syntax::characteristic) continue;
    if (!passes([&] { check_characteristic_heading(script, declared); })) declared.state = Declared::State::failed;
  }
  for (const ast::Script& tree : script.trees) declare_mirrors(script, tree);
  for (auto& [name, declared] : script.objects) {
    if (declared.object) passes([&] { check_object(script, declared); });
    if (declared.syntax->kind == Syntax::keyfigure) passes([&] { check_key_figure(script, declared); });
  }
  for (Object& object : script.program.objects) {
    const bool is_written = object.is_stored() && object.kind != ObjectKind::datasource && !object.system;
    if (is_written && !object.tables.empty()) passes([&] { add_write_check(script, object); });
  }
}

void check_warehouse(Scope& scope, const ast::Declaration& syntax) {
  const Node folder = check_value(scope, *syntax.value, string_type);
  if (folder.op != Op::constant || folder.constant.text().empty()) {
    scope.script.refuse(syntax.span, mistakes::bad_setting, "warehouse",
                        "takes a folder's name, which may hold parameters");
  }
  if (folder.constant.text() == ":memory:") return;
  scope.script.program.warehouse = (syntax.span.file->folder() / folder.constant.text()).lexically_normal();
}

void check_tests(Script& script) {
  std::map<std::string_view, Span> places;
  for (const ast::Declaration* test : script.tests) {
    const std::string& name = test->value->text;
    if (const auto [first, is_new] = places.emplace(name, test->span); !is_new) {
      script.report(test->span, mistakes::declared_twice, name).note("the first is here", first->second);
    }
    script.program.tests.push_back({name, test->span, check::check_processes(top_level(script), test->body)});
  }
}

/// The library's functions and constants are checked only when they are used.
void check_all(Script& script, const ast::Script& main) {
  check_given_parameters(script);
  check_objects(script);
  Scope scope = top_level(script);
  for (auto& [name, declared] : script.values) passes([&] { check_declared_value(scope, declared, {}); });
  for (auto& [name, declared] : script.functions) passes([&] { check_function(script, declared); });
  for (const ast::Declaration* syntax : script.transformations) passes([&] { check_transformation(script, *syntax); });
  check_dtps(script);
  for (auto& [name, declared] : script.objects) {
    if (declared.chain) passes([&] { check_chain(script, declared); });
  }
  check_schedule_loops(script);
  check_tests(script);
  if (script.warehouse) passes([&] { check_warehouse(scope, *script.warehouse); });
  script.program.processes = check::check_processes(scope, main.statements);
}

const SourceFile& beside_script(Script& script, std::string name, std::string text) {
  return script.program.files.emplace_back(std::move(name), script.program.files.front().folder(), std::move(text));
}

std::vector<Process> check_later_text(Script& script, const ast::Script& tree, DeclareFile declare_file,
                                      const std::function<std::vector<Process>()>& check) {
  std::vector<Process> processes;
  script.until_too_many_mistakes([&] {
    declare_mirrors(script, tree);
    script.guesses_mirrors = true;
    script.declare_file = std::move(declare_file);
    processes = check();
  });
  return processes;
}

}  // namespace

std::set<DeclaredName> names_declared_in(const SourceFile& typed, Diagnostics& diagnostics) {
  std::set<DeclaredName> names;
  const ast::Script tree = parse_at_prompt(typed, diagnostics).value_or(ast::Script{});
  for (const ast::Declaration& declaration : tree.declarations) names.insert(declared_name(declaration));
  return names;
}

Checker::Checker(Program& program, Diagnostics& diagnostics, std::map<std::string, std::string> parameters)
    : script_(std::make_unique<Script>(program, diagnostics, std::move(parameters))) {}

Checker::~Checker() = default;

void Checker::stand_in(const std::filesystem::path& file, std::string text) {
  std::error_code ignored;
  script_->unsaved[std::filesystem::weakly_canonical(file, ignored)] = std::move(text);
}

void Checker::check_file(const std::filesystem::path& file) {
  script_->until_too_many_mistakes([&] {
    if (const ast::Script* main = collect_file(*script_, file)) check_all(*script_, *main);
  });
}

void Checker::check_text(std::string name, const std::filesystem::path& folder, std::string text) {
  const SourceFile& file = script_->program.files.emplace_back(std::move(name), folder, std::move(text));
  script_->until_too_many_mistakes([&] {
    if (const ast::Script* main = collect(*script_, file)) check_all(*script_, *main);
  });
}

void Checker::check_draft(const std::optional<std::filesystem::path>& file, std::span<const TypedText> typed) {
  Script& script = *script_;
  const std::filesystem::path folder =
      file ? std::filesystem::absolute(*file).parent_path().lexically_normal() : std::filesystem::current_path();
  const SourceFile& blank = script.program.files.emplace_back("", folder, "");
  const std::vector<const ast::Declaration*> declarations = read_replacements(script, folder, typed);
  script.until_too_many_mistakes([&] {
    const ast::Script* const main = file ? collect_file(script, *file) : collect(script, blank);
    bool is_complete = main != nullptr;
    for (const ast::Declaration* declaration : declarations) is_complete &= collect(script, *declaration);
    if (is_complete) check_all(script, *main);
  });
}

std::set<DeclaredName> Checker::declared_names() const {
  std::set<DeclaredName> names;
  for (const ast::Script& tree : script_->trees) {
    for (const ast::Declaration& declaration : tree.declarations) {
      if (!declaration.span.file->folder().empty()) names.insert(declared_name(declaration));
    }
  }
  return names;
}

std::vector<Process> Checker::check_processes(std::string name, std::string text, DeclareFile declare_file) {
  const std::optional<ast::Script> tree =
      parse(beside_script(*script_, std::move(name), std::move(text)), script_->diagnostics);
  if (!tree) return {};
  return check_later_text(*script_, *tree, std::move(declare_file), [&] {
    for (const ast::Declaration& declaration : tree->declarations) {
      script_->report(declaration.span, mistakes::misplaced, "a declaration", "in the script");
    }
    return check::check_processes(top_level(*script_), tree->statements);
  });
}

std::vector<Process> Checker::check_typed(const TypedText& typed, std::vector<PromptVariable>& variables,
                                          DeclareFile declare_file) {
  const std::optional<ast::Script> tree =
      parse_at_prompt(beside_script(*script_, typed.name, typed.text), script_->diagnostics);
  if (!tree) return {};
  return check_later_text(*script_, *tree, std::move(declare_file),
                          [&] { return check_typed_statements(*script_, tree->statements, variables); });
}

const ir::Function* Checker::check_selection(const std::string& selection, const Schema& schema) {
  Diagnostics earlier = std::exchange(script_->diagnostics, {});
  const SourceFile& file = script_->program.files.emplace_back("selection", "", "print " + selection);
  const ir::Function* kernel = nullptr;
  if (const std::optional<ast::Script> tree = parse(file, script_->diagnostics)) {
    script_->mistakes_left = most_mistakes;
    passes([&] {
      const ast::Expression& condition = tree->statements.front().values.front();
      const Scope outside = top_level(*script_);
      RowKernel rows(outside, "selection", *script_->keep(schema.fields()), condition.span);
      kernel = &rows.keeping(check_condition(rows.scope, condition));
    });
  }
  script_->diagnostics = std::move(earlier);
  return kernel;
}

}  // namespace bwchain
