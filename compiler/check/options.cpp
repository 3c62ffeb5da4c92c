#include "compiler/check/options.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/check/expressions.h"
#include "compiler/program/duration.h"

namespace bwchain::check {
namespace {

using Syntax = ast::Expression::Kind;

const ir::Function& word_kernel(const Scope& outside, const Option& option, const ast::Expression& given) {
  Script& script = outside.script;
  const bool is_word = given.kind == Syntax::name;
  if (!is_word || !std::ranges::contains(option.words, given.text)) {
    const std::string choices = fmt::format("takes one of the words {}", fmt::join(option.words, ", "));
    throw Refusal(script.report(given.span, mistakes::bad_setting, option.name, choices)
                      .suggest(given.text, {option.words.begin(), option.words.end()}));
  }
  Scope scope = outside.within(script.new_function(std::string(option.name), given.span));
  return give_value(scope, scope.text(given.text));
}

}  // namespace

Options::Options(const Scope& scope, std::span<const ast::Expression> given, const OptionSet& known,
                 std::string_view noun)
    : script_(scope.script), given_(given), known_(known) {
  const auto check = [&](const ast::Expression& expression) {
    const ast::Name& name = expression.label;
    const auto option = std::ranges::find(known.options, name.text, &Option::name);
    if (option == known.options.end()) {
      std::vector<std::string> names;
      names.reserve(known.options.size());
      for (const Option& other : known.options) names.emplace_back(other.name);
      throw Refusal(
          script_.report(name.span, mistakes::unknown_setting, known.owner, noun, name.text).suggest(name.text, names));
    }
    if (find(name.text) != &expression) script_.refuse(name.span, mistakes::given_twice, name.text);
    switch (option->takes) {
      case Option::Takes::word: arguments_[name.text] = &word_kernel(scope, *option, expression); break;
      case Option::Takes::value: arguments_[name.text] = &value_kernel(scope, expression, option->type); break;
      case Option::Takes::structure: break;
    }
  };
  bool all_pass = true;
  for (const ast::Expression& expression : given) {
    if (expression.label) all_pass &= passes([&] { check(expression); });
  }
  if (!all_pass) throw Refusal();
}

const ast::Expression* Options::find(std::string_view name) const {
  const auto found = std::ranges::find_if(given_, [&](const ast::Expression& e) { return e.label.text == name; });
  return found == given_.end() ? nullptr : &*found;
}

std::optional<Datum> Options::constant(std::string_view name) const {
  const auto argument = arguments_.find(name);
  if (argument == arguments_.end()) return std::nullopt;
  if (!argument->second->constant) {
    script_.refuse(find(name)->span, mistakes::bad_setting, name,
                   "takes a literal, or a parameter or constant that is one");
  }
  return argument->second->constant;
}

std::string_view Options::word(std::string_view name) const {
  const std::optional<Datum> given = constant(name);
  return given ? given->text() : std::ranges::find(known_.options, name, &Option::name)->words.front();
}

std::optional<std::int64_t> Options::number(std::string_view name, std::int64_t least) const {
  const std::optional<Datum> given = constant(name);
  if (!given) return std::nullopt;
  if (given->integer() < least)
    script_.refuse(find(name)->span, mistakes::bad_setting, name, fmt::format("is at least {}", least));
  return given->integer();
}

std::optional<std::chrono::microseconds> Options::duration(std::string_view name) const {
  const std::optional<Datum> given = constant(name);
  if (!given) return std::nullopt;
  const Outcome<std::chrono::microseconds> length = parse_duration(given->text());
  if (!length) script_.refuse(find(name)->span, mistakes::bad_setting, name, length.error());
  return *length;
}

Options settings_of(Script& script, const ast::Declaration& syntax, const OptionSet& known) {
  const Scope scope(script, script.new_function("settings", syntax.span));
  return {scope, syntax.settings, known, "setting"};
}

std::vector<std::uint32_t> listed_fields(Script& script, const Object& object, const ast::Expression& setting) {
  const auto is_name = [](const ast::Expression& item) { return item.kind == Syntax::name; };
  if (setting.kind != Syntax::list || setting.operands.empty() || !std::ranges::all_of(setting.operands, is_name)) {
    script.refuse(setting.span, mistakes::bad_setting, setting.label.text,
                  "takes a list of source fields, such as `[doc, item]`");
  }
  std::vector<std::uint32_t> fields;
  fields.reserve(setting.operands.size());
  for (const ast::Expression& name : setting.operands)
    fields.push_back(object.schema.index_of(field_named(script, object.schema, object.name, name.text, name.span)));
  return fields;
}

const ir::Function& give_value(Scope& scope, Node value) {
  ir::Function& kernel = scope.function;
  kernel.variables[ir::result_variable].schema = scope.script.keep({{.name = "value", .type = value.type}});
  if (value.op == Op::constant) kernel.constant = value.constant;
  std::vector<Node> values;
  values.push_back(std::move(value));
  kernel.body = append(scope.variable(ir::result_variable), std::move(values));
  return kernel;
}

const ir::Function& value_kernel(const Scope& outside, const ast::Expression& expression, Type wanted) {
  Scope scope = outside.within(outside.script.new_function("value", expression.span));
  return give_value(scope, wanted == Type{} ? check_value(scope, expression) : check_value(scope, expression, wanted));
}

}  // namespace bwchain::check
