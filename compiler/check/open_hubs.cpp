#include "compiler/check/open_hubs.h"

#include "compiler/check/endpoints.h"
#include "compiler/check/fields.h"
#include "compiler/check/options.h"
#include "compiler/check/tables.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

/// `{request}` in a path is filled in for each file, so it stays as it is written.
void keep_request_placeholder(ast::Expression& expression) {
  for (ast::Expression& part : expression.operands) {
    if (expression.kind == Syntax::interpolation && part.kind == Syntax::name && part.text == "request")
      part = {.kind = Syntax::text, .span = part.span, .text = "{request}"};
    keep_request_placeholder(part);
  }
}

bool names_request(const ir::Function& path) {
  return ir::contains(path.body, [](const ir::Node& node) {
    return node.op == ir::Op::constant && node.type.is_text() && node.constant.text().contains("{request}");
  });
}

void check_identifiers_keep_sign(Script& script, const Dtp& dtp) {
  for (const auto& [target, source] : dtp.copies) {
    const Field& field = dtp.target->schema[target];
    const Field& copied = dtp.source->package[source];
    const bool identifies = copied.is_key() || copied.type.kind == Kind::numc;
    if (!dtp.has_before_images || !field.is_key_figure() || !identifies) continue;
    script.report(field.span, mistakes::negated_identifier, field.name, dtp.target->name)
        .note("The record with 7 there changes. Its before image arrives with -7, and takes back nothing.")
        .cure("mark it `key`");
  }
}

}  // namespace

void check_open_hub(Script& script, Object& hub, const ast::Declaration& syntax) {
  const Options settings = settings_of(script, syntax, open_hub_settings);
  if (!settings.find("to")) {
    throw Refusal(script.report(syntax.span, mistakes::bad_setting, "to", "is missing")
                      .cure("add a destination, such as `to = csv(\"out/sales_{request}.csv\")`"));
  }
  ast::Expression to = *settings.find("to");
  if (!to.operands.empty() && to.text != "database") keep_request_placeholder(to.operands.front());
  hub.endpoint = check_endpoint(Scope(script, script.new_function("to", to.span)), to, true);
  lay_out(script, hub, check_fields(script, syntax.fields, FieldOwner::other));
}

void check_flows_into_hub(Script& script, const Object& hub) {
  for (const Dtp* dtp : hub.incoming) check_identifiers_keep_sign(script, *dtp);
  const auto delta = std::ranges::find(hub.incoming, false, &Dtp::has_complete_loads);
  if (delta == hub.incoming.end()) return;
  if (const auto full = std::ranges::find(hub.incoming, true, &Dtp::has_complete_loads); full != hub.incoming.end()) {
    script.report((*full)->span, mistakes::mixed_hub, hub.name, (*full)->name, (*delta)->name)
        .cure("give each an open hub of its own");
  } else if (hub.endpoint.is_file() && !names_request(*hub.endpoint.arguments.at("path"))) {
    script.report(hub.endpoint.span, mistakes::delta_file_overwritten, hub.name)
        .cure("put `{request}` in the path")
        .cure(fmt::format("send the whole state each time: `dtp NAME: {} -> {} {{ mode = full }}`",
                          (*delta)->source->name, hub.name));
  }
}

}  // namespace bwchain::check
