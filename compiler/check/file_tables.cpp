#include "compiler/check/file_tables.h"

#include "compiler/check/endpoints.h"
#include "compiler/check/fields.h"
#include "compiler/check/tables.h"
#include "compiler/program/vocabulary.h"
#include "compiler/syntax/parse.h"

namespace bwchain::check {

bool names_file(const ast::Expression& table) {
  const auto entry = std::ranges::find(endpoints(), table.text, &EndpointEntry::name);
  return table.kind == ast::Expression::Kind::call && entry != endpoints().end() && Endpoint{entry->format}.is_file();
}

const Table& file_table(const Scope& scope, const ast::Expression& call) {
  Script& script = scope.script;
  if (!script.declare_file) {
    throw Refusal(
        script
            .report(call.span, mistakes::misplaced, "a file with no DataSource", "in a process at the REPL or after -e")
            .note("its types would change with its content")
            .cure("`bwchain infer FILE` writes a DataSource for it"));
  }
  const Endpoint written = check_endpoint(scope, call, false);
  for (const auto& [name, argument] : written.arguments) {
    if (!argument->constant)
      script.refuse(argument->span, mistakes::bad_arguments, call.text, "takes no variable here; write the value out");
  }
  Outcome<std::string> text = script.declare_file(written);
  if (!text) script.refuse(call.span, mistakes::bad_select, text.error());

  const SourceFile& file = script.program.files.emplace_back(std::string(call.span.text()), "", std::move(*text));
  const ast::Declaration source = parse(file, script.diagnostics).value().declarations.front();
  Object& provider = script.file_providers.emplace_back(
      Object{.kind = ObjectKind::virtual_provider, .name = file.name(), .span = call.span});
  // The declaration also has the conventions that the file has proved.
  provider.endpoint = check_endpoint(scope, source.settings.front(), false);
  provider.endpoint.span = call.span;
  provider.endpoint.arguments["path"] = written.arguments.at("path");

  std::vector<Field> fields = check_fields(script, source.fields, FieldOwner::datasource);
  for (Field& field : fields) {
    // Only the first file of a glob has been seen.
    if (field.type.is_text()) field.type = string_type;
  }
  lay_out(script, provider, std::move(fields));
  return provider.content();
}

}  // namespace bwchain::check
