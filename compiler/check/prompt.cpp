#include "compiler/check/prompt.h"

#include "compiler/check/expressions.h"
#include "compiler/check/file_tables.h"
#include "compiler/check/processes.h"
#include "compiler/check/select.h"
#include "compiler/program/vocabulary.h"
#include "compiler/syntax/parse.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

std::string path_text(const ast::Expression& path) {
  return path.kind == Syntax::member ? path_text(path.operands[0]) + "." + path.text : path.text;
}

bool names_table(const Scope& scope, const ast::Expression& path) {
  if (path.kind == Syntax::member) return names_table(scope, path.operands[0]);
  if (path.kind != Syntax::name) return names_file(path);
  const Script& script = scope.script;
  if (scope.find(path.text) || script.values.contains(path.text)) return false;
  // A slip of an object's name gets the message for tables, which suggests it.
  return script.objects.contains(path.text) || closest(path.text, names_of(script.objects));
}

/// `select row.a, row.b where exists(row)`
ast::Query fields_of(const ast::Expression& row, const Schema& schema) {
  const auto of_row = [&](Syntax kind, std::string name) {
    return ast::Expression{
        .kind = kind, .span = row.span, .text = std::move(name), .text_span = row.span, .operands = {row}};
  };
  ast::Select select{.span = row.span};
  for (const std::string& name : schema.names()) select.columns.push_back(of_row(Syntax::member, name));
  if (row.kind == Syntax::lookup) select.where = of_row(Syntax::call, "exists");
  return {.span = row.span, .selects = {std::move(select)}};
}

std::optional<ast::Query> rows_shown_by(const Scope& outside, const ast::Statement& bare) {
  const ast::Expression& subject = bare.values.front();
  if (bare.where || names_table(outside, subject)) {
    ast::Query query = all_of(subject);
    query.selects.front().where = bare.where;
    return query;
  }
  if (subject.kind == Syntax::query) return *subject.query;
  Scope scope = outside.within(outside.script.new_function("row", subject.span));
  const Schema* const schema = check_value_or_row(scope, subject).schema;
  return schema ? std::optional(fields_of(subject, *schema)) : std::nullopt;
}

ast::Statement spelt_out(const Scope& scope, ast::Statement bare) {
  if (bare.values.size() > 1 || !bare.options.empty() || bare.table || bare.has_body) {
    throw Refusal(scope.script.report(bare.span, mistakes::unknown_verb, bare.span.text())
                      .cure("start it with a verb, such as `run`, `insert` or `expect`"));
  }
  std::optional<ast::Query> rows = rows_shown_by(scope, bare);
  if (!rows) {
    bare.name.text = "print";
    return bare;
  }
  ast::Expression query{.kind = Syntax::query, .span = bare.span};
  query.query = std::make_shared<const ast::Query>(std::move(*rows));
  return {.kind = ast::Statement::Kind::select, .span = bare.span, .values = {std::move(query)}};
}

void declare(Scope& scope, const PromptVariable& variable) {
  scope.declare({.name = variable.name, .kind = Local::Kind::input, .index = variable.input, .type = variable.type});
  if (variable.is_secret) scope.script.secret_inputs.insert(variable.input);
}

}  // namespace

std::optional<ast::Script> parse_at_prompt(const SourceFile& file, Diagnostics& diagnostics) {
  return parse_typed(file, diagnostics,
                     [](std::string_view name) { return std::ranges::contains(verbs(), name, &VerbEntry::name); });
}

DeclaredName declared_name(const ast::Declaration& declaration) {
  using enum ast::Declaration::Kind;
  using Space = DeclaredName::Space;
  switch (declaration.kind) {
    case import: return {Space::import, path_text(*declaration.value)};
    case warehouse: return {Space::warehouse, "warehouse"};
    case parameter:
    case constant: return {Space::value, declaration.name.text};
    case function: return {Space::function, declaration.name.text};
    case test: return {Space::test, declaration.value->text};
    case transformation:
      return {Space::transformation, path_text(declaration.route[0]) + " -> " + path_text(declaration.route[1])};
    default: return {Space::object, declaration.name.text};
  }
}

std::vector<const ast::Declaration*> read_replacements(Script& script, const std::filesystem::path& folder,
                                                       std::span<const TypedText> texts) {
  std::vector<const ast::Declaration*> in_order;
  for (const TypedText& typed : texts) {
    const SourceFile& file = script.program.files.emplace_back(typed.name, folder, typed.text);
    const ast::Script& tree = script.trees.emplace_back(parse_at_prompt(file, script.diagnostics).value());
    for (const ast::Declaration& declaration : tree.declarations) {
      DeclaredName name = declared_name(declaration);
      if (!typed.in_force.contains(name)) continue;
      script.replacements[std::move(name)] = &declaration;
      in_order.push_back(&declaration);
    }
  }
  return in_order;
}

std::vector<Process> check_typed_statements(Script& script, const ast::Block& block,
                                            std::vector<PromptVariable>& variables) {
  Scope scope(script, script.new_function("prompt", {}));
  for (PromptVariable& variable : variables) {
    variable.input = script.program.input_count++;
    declare(scope, variable);
  }
  std::vector<Process> processes;
  for (ast::Statement statement : block) {
    if (statement.kind == ast::Statement::Kind::assignment && statement.name.text == "=") {
      script.report(statement.span, mistakes::misplaced, "an assignment", "in a routine or function")
          .cure(fmt::format("write `let {}`", statement.span.text()));
      break;
    }
    const bool is_bare = statement.kind == ast::Statement::Kind::command && !statement.name;
    if (is_bare && !passes([&] { statement = spelt_out(scope, std::move(statement)); })) break;
    // With no name, it may take that of an earlier variable, and still read it.
    const std::string name = statement.kind == ast::Statement::Kind::let ? std::exchange(statement.name.text, "$") : "";
    std::vector<Process> checked = check_processes(scope, {std::move(statement)});
    if (checked.empty()) break;
    const Process& process = processes.emplace_back(std::move(checked.front()));
    if (name.empty()) continue;
    declare(scope, variables.emplace_back(name, (*process.kernel->result_schema())[0].type, process.first_input,
                                          script.secret_inputs.contains(process.first_input)));
  }
  return processes;
}

}  // namespace bwchain::check
