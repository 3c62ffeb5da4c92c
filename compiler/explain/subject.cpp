#include "compiler/explain/subject.h"

#include <stdexcept>

#include "compiler/source/characters.h"
#include "compiler/source/diagnostics.h"

namespace bwchain::explaining {
namespace {

constexpr std::string_view arrow = "->";

std::string plain_name(std::string_view written) {
  std::string name = lower_case(written);
  name.erase(0, name.find_first_not_of(" \t"));
  name.erase(name.find_last_not_of(" \t") + 1);
  std::erase(name, '`');
  return name;
}

const Object* find_object(const Program& program, std::string_view name) {
  const auto found = std::ranges::find(program.objects, name, &Object::name);
  return found == program.objects.end() ? nullptr : &*found;
}

[[noreturn]] void refuse(std::string message, std::string_view name, const std::vector<std::string>& known) {
  if (const std::optional<std::string> meant = closest(name, known))
    message += fmt::format("; did you mean `{}`?", *meant);
  throw std::runtime_error(message);
}

const Object& object_named(const Program& program, std::string_view written) {
  const std::string name = plain_name(written);
  if (const Object* object = find_object(program, name)) return *object;
  std::vector<std::string> known;
  known.reserve(program.objects.size());
  for (const Object& object : program.objects) known.push_back(object.name);
  refuse(fmt::format("the script has no object `{}`", name), name, known);
}

/// The DTPs on the route or, where it starts or ends at an InfoSource, its transformation.
std::vector<Subject> subjects_between(const Program& program, const Object& source, const Object& target) {
  std::vector<Subject> found;
  for (const Dtp* dtp : source.outgoing) {
    if (dtp->target == &target) found.emplace_back(dtp);
  }
  if (!found.empty()) return found;
  for (const Transformation& step : program.transformations) {
    if (step.source == &source && step.target == &target) return {&step};
  }
  std::string message = fmt::format("no transformation leads from `{}` to `{}`", source.name, target.name);
  if (!target.incoming.empty()) message += fmt::format("; did you mean `{}`?", route_of(*target.incoming.front()));
  throw std::runtime_error(message);
}

std::size_t place_of_arrow(std::string_view what) {
  bool is_quoted = false;
  for (std::size_t i = 0; i < what.size(); ++i) {
    is_quoted ^= what[i] == '`';
    if (!is_quoted && what.substr(i).starts_with(arrow)) return i;
  }
  return std::string_view::npos;
}

std::optional<Column> column_named(const Program& program, std::string_view name) {
  const Object* owner = nullptr;
  for (const Object& object : program.objects) {
    if (!name.starts_with(object.name + ".")) continue;
    if (const Field* field = object.schema.find(name.substr(object.name.size() + 1))) return Column{&object, field};
    if (!owner || object.name.size() > owner->name.size()) owner = &object;
  }
  if (!owner) return std::nullopt;
  const std::string_view field = name.substr(owner->name.size() + 1);
  refuse(fmt::format("`{}` has no field `{}`", owner->name, field), field, owner->schema.names());
}

}  // namespace

bool is_declared_as(std::string_view keyword, const ir::Function& function) {
  constexpr std::string_view around_a_name = " \t`(:=";
  if (lower_case(function.span.text().substr(0, keyword.size())) != keyword) return false;
  std::string rest = lower_case(function.span.text().substr(keyword.size())) + ' ';
  rest.erase(0, rest.find_first_not_of(around_a_name));
  return rest.starts_with(function.name) && around_a_name.contains(rest[function.name.size()]);
}

std::vector<std::string> subject_names(const Program& program) {
  std::vector<std::string> names;
  names.reserve(program.objects.size());
  for (const Object& object : program.objects) names.push_back(object.name);
  for (const Dtp& dtp : program.dtps) {
    if (!dtp.source || !dtp.target || is_declared(dtp)) names.push_back(dtp.name);
  }
  for (const Chain& chain : program.chains) names.push_back(chain.name);
  for (const ir::Function& function : program.functions) {
    if (is_declared_as("function", function) && !function.name.starts_with('_')) names.push_back(function.name);
  }
  return names;
}

std::vector<Subject> subjects_named(const Program& program, std::string_view what) {
  const std::string name = plain_name(what);
  std::vector<Subject> found;
  if (const Object* object = find_object(program, name)) found.emplace_back(object);
  for (const Dtp& dtp : program.dtps) {
    if (dtp.name == name) found.emplace_back(&dtp);
  }
  for (const Chain& chain : program.chains) {
    if (chain.name == name) found.emplace_back(&chain);
  }
  for (const ir::Function& function : program.functions) {
    if (function.name == name && is_declared_as("function", function)) found.emplace_back(&function);
  }
  if (!found.empty()) return found;
  if (const std::size_t place = place_of_arrow(what); place != std::string_view::npos) {
    const Object& source = object_named(program, what.substr(0, place));
    return subjects_between(program, source, object_named(program, what.substr(place + arrow.size())));
  }
  if (const std::optional<Column> column = column_named(program, name)) return {*column};
  const std::vector<std::string> known = subject_names(program);
  const std::string missing = closest(name, known) ? name : name.substr(0, name.rfind('.'));
  refuse(fmt::format("the script has no object, DTP, chain or function `{}`", missing), missing, known);
}

}  // namespace bwchain::explaining
