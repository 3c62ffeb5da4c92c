#include "compiler/check/endpoints.h"

#include <fmt/ranges.h>
#include <re2/re2.h>

#include "compiler/check/options.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

const EndpointEntry& entry_for(Script& script, const ast::Expression& call, bool is_destination) {
  std::vector<std::string> names;
  std::vector<std::string> forms;
  for (const EndpointEntry& entry : endpoints()) {
    if (is_destination && !entry.to) continue;
    if (call.kind == Syntax::call && call.text == entry.name) return entry;
    names.emplace_back(entry.name);
    forms.push_back(fmt::format("`{}`", entry.form()));
  }
  throw Refusal(script
                    .report(call.span, mistakes::bad_setting, is_destination ? "to" : "from",
                            fmt::format("takes one of {}", fmt::join(forms, ", ")))
                    .suggest(call.text, names));
}

/// The other script's names mean nothing here, so its object may be named without quotes.
ast::Expression as_text(ast::Expression name) {
  if (name.kind != Syntax::name && name.kind != Syntax::member) return name;
  return {.kind = Syntax::text, .span = name.span, .text = std::string(name.span.text())};
}

/// Stands for a part of a text that is not known before the script runs.
constexpr char unknown_part = '\0';

/// What the script spells out of a text, also by way of constants and the defaults of parameters.
std::string spelled_out(const Script& script, const ast::Expression& text, int& steps_left) {
  if (--steps_left < 0) return {unknown_part};
  if (text.kind == Syntax::text) return text.text;
  if (text.kind == Syntax::interpolation || (text.kind == Syntax::call && text.text == "concat")) {
    std::string whole;
    for (const ast::Expression& part : text.operands) whole += spelled_out(script, part, steps_left);
    return whole;
  }
  const auto named = text.kind == Syntax::name ? script.values.find(text.text) : script.values.end();
  if (named == script.values.end() || !named->second.syntax->value) return {unknown_part};
  return spelled_out(script, *named->second.syntax->value, steps_left);
}

void refuse_literal_password(Script& script, const ast::Expression& uri) {
  if (uri.kind == Syntax::conditional) {
    for (const ast::Expression& branch : uri.operands) refuse_literal_password(script, branch);
  }
  static const RE2 password(R"(^postgres(?:ql)?://(?:[^:/@]*:[^/?]*[^/?\x00][^/?]*@|.*[?&]password=\x00*[^&\x00]))");
  int steps_left = 1000;
  if (!RE2::PartialMatch(spelled_out(script, uri, steps_left), password)) return;
  throw Refusal(
      script.report(uri.span, mistakes::bad_arguments, "database", "has a password that the script spells out")
          .cure(R"(take the URI from the environment, as in `database(env("ERP_URI"), ...)`)"));
}

}  // namespace

const ast::Expression* argument_of(const ast::Expression& call, std::string_view name) {
  const auto found = std::ranges::find(call.operands, name, [](const ast::Expression& a) { return a.label.text; });
  return found == call.operands.end() ? nullptr : &*found;
}

Endpoint check_endpoint(const Scope& outside, const ast::Expression& call, bool is_destination) {
  Script& script = outside.script;
  const EndpointEntry& entry = entry_for(script, call, is_destination);
  const auto unnamed = std::ranges::count_if(call.operands, [](const ast::Expression& a) { return !a.label; });
  if (unnamed != std::ssize(entry.unnamed)) script.refuse(call.span, mistakes::bad_statement, entry.name, entry.form());

  const std::string owner = fmt::format("`{}`", entry.name);
  const OptionSet known{owner, is_destination ? *entry.to : entry.from};
  Endpoint endpoint{entry.format, call.span, Options(outside, call.operands, known, "argument").arguments()};
  auto name = entry.unnamed.begin();
  for (const ast::Expression& operand : call.operands) {
    if (operand.label) continue;
    endpoint.arguments[std::string(*name)] =
        &value_kernel(outside, *name == "object" ? as_text(operand) : operand, string_type);
    if (*name == "uri") refuse_literal_password(script, operand);
    ++name;
  }
  if (entry.format == Endpoint::Format::database &&
      endpoint.arguments.contains("table") == endpoint.arguments.contains("query")) {
    script.refuse(call.span, mistakes::bad_arguments, entry.name,
                  is_destination ? "needs `table:`" : "needs either `table:` or `query:`");
  }
  return endpoint;
}

}  // namespace bwchain::check
