#include "cli/completion/names.h"

#include "compiler/check/checker.h"
#include "compiler/check/names.h"
#include "compiler/explain/subject.h"

namespace bwchain::cli {
namespace {

using Candidates = std::vector<Candidate>;

void add_chains(Candidates& found, const Program& program) {
  for (const Chain& chain : program.chains) found.push_back({chain.name, "a chain"});
}

/// Every characteristic has texts and hierarchies, so those wait until a dot has been typed, as fields do.
void add_objects(Candidates& found, const Program& program, std::string_view typed) {
  for (const Object& object : program.objects) {
    if (!object.owner || typed.contains('.')) found.push_back({object.name, std::string(check::describe(object))});
  }
}

void add_other_subjects(Candidates& found, const Program& program, std::string_view typed) {
  for (const Object& object : program.objects) {
    if (!typed.starts_with(object.name + ".")) continue;
    for (const Field& field : object.schema.fields()) {
      if (!field.hidden) found.push_back({explaining::Column{&object, &field}.name(), format_as(field.type)});
    }
  }
  for (const Dtp& dtp : program.dtps) {
    if (!dtp.source || !dtp.target || explaining::is_declared(dtp)) found.push_back({dtp.name, "a DTP"});
  }
  for (const ir::Function& function : program.functions) {
    if (explaining::is_declared_as("function", function) && !function.name.starts_with('_'))
      found.push_back({function.name, "a function"});
  }
}

void add_parameters(Candidates& found, const Program& program) {
  for (const ir::Function& function : program.functions) {
    if (explaining::is_declared_as("parameter", function)) found.push_back({function.name + "=", "a parameter"});
  }
}

void add_events(Candidates& found, const Program& program) {
  for (const Chain& chain : program.chains) {
    for (const Trigger& trigger : chain.schedule) {
      if (trigger.kind == Trigger::Kind::event) found.push_back({trigger.text, "starts " + chain.name});
    }
  }
}

}  // namespace

Candidates names_in(const std::filesystem::path& script, std::string_view value, std::string_view typed) {
  Program program;
  Diagnostics ignored;
  Checker checker(program, ignored, {});
  checker.check_file(script);
  Candidates found;
  if (value.contains("CHAIN") || value == "OBJECT") add_chains(found, program);
  if (value.contains("OBJECT")) add_objects(found, program, typed);
  if (value == "OBJECT") add_other_subjects(found, program, typed);
  if (value == "NAME=VALUE") add_parameters(found, program);
  if (value == "EVENT") add_events(found, program);
  return found;
}

}  // namespace bwchain::cli
