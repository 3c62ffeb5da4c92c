#include "compiler/assist/built_in_symbols.h"

#include <fmt/ranges.h>

#include <ranges>

#include "compiler/program/signature.h"

namespace bwchain::assist {
namespace {

Symbol symbol(Symbol::Kind kind, std::string_view name, std::string_view form, std::string_view meaning) {
  return {.kind = kind, .name = std::string(name), .form = std::string(form), .meaning = std::string(meaning)};
}

std::string option_form(const Option& option, std::string_view sign) {
  const std::string value = option.takes == Option::Takes::word    ? fmt::to_string(fmt::join(option.words, " | "))
                            : option.takes == Option::Takes::value ? format_as(option.type)
                                                                   : "...";
  return fmt::format("{}{}{}", option.name, sign, value);
}

std::string with_options(std::string_view help, std::span<const Option> options, std::string_view sign = ": ") {
  std::string text(help);
  if (!options.empty()) text += '\n';
  for (const Option& option : options) text += fmt::format("\n- `{}`: {}", option_form(option, sign), option.help);
  return text;
}

Symbols options_of(std::span<const Option> options, std::string_view sign, std::string_view role) {
  Symbols symbols;
  for (const Option& option : options) {
    symbols.push_back(
        symbol(Symbol::Kind::option, option.name, option_form(option, sign), fmt::format("{} {}", role, option.help)));
  }
  return symbols;
}

Symbol keyword_symbol(const Keyword& keyword) {
  return symbol(keyword.use == Keyword::Use::type ? Symbol::Kind::type : Symbol::Kind::keyword, keyword.name,
                keyword.form,
                keyword.settings ? with_options(keyword.help, keyword.settings->options, " = ") : keyword.help);
}

/// Null if it cannot be used in that direction.
const std::vector<Option>* arguments_of(const EndpointEntry& endpoint, Direction direction) {
  if (direction == Direction::from) return &endpoint.from;
  return endpoint.to ? &*endpoint.to : nullptr;
}

}  // namespace

Symbols keyword_symbols(std::initializer_list<Keyword::Use> uses) {
  Symbols symbols;
  for (const Keyword& keyword : keywords()) {
    if (std::ranges::contains(uses, keyword.use)) symbols.push_back(keyword_symbol(keyword));
  }
  return symbols;
}

Symbols function_symbols() {
  Symbols symbols;
  std::string_view summary;
  for (const Builtin& builtin : builtins()) {
    if (symbols.empty() || symbols.back().name != builtin.name) {
      symbols.push_back(symbol(Symbol::Kind::function, builtin.name, "", ""));
      summary = {};
    }
    Symbol& function = symbols.back();
    function.form += (function.form.empty() ? "" : "\n") + signature_of(builtin);
    if (std::exchange(summary, builtin.summary) == builtin.summary) continue;
    function.meaning += fmt::format("{}{}\n\n{}", function.meaning.empty() ? "" : "\n\n", builtin.summary,
                                    example_text(builtin.example, builtin.answer));
  }
  return symbols;
}

Symbols verb_symbols() {
  Symbols symbols;
  for (const VerbEntry& verb : verbs()) {
    symbols.push_back(symbol(Symbol::Kind::verb, verb.name, verb.form, with_options(verb.help, verb.options)));
  }
  return symbols;
}

Symbols trigger_symbols() {
  Symbols symbols;
  for (const TriggerEntry& trigger : triggers()) {
    symbols.push_back(
        symbol(Symbol::Kind::function, trigger.name, trigger.form, with_options(trigger.help, trigger.options)));
  }
  return symbols;
}

Symbols endpoint_symbols(Direction direction) {
  Symbols symbols;
  for (const EndpointEntry& endpoint : endpoints()) {
    const std::vector<Option>* arguments = arguments_of(endpoint, direction);
    if (!arguments) continue;
    const std::string form = fmt::format("{} = {}", direction == Direction::from ? "from" : "to", endpoint.form());
    symbols.push_back(symbol(Symbol::Kind::function, endpoint.name, form, with_options(endpoint.help, *arguments)));
  }
  return symbols;
}

Symbols setting_symbols(const OptionSet& settings) {
  return options_of(settings.options, " = ", fmt::format("A setting of {}.", settings.owner));
}

Symbols option_symbols(std::span<const Option> options, std::string_view owner) {
  return options_of(options, ": ", fmt::format("An option of `{}`.", owner));
}

Symbols word_symbols(const Option& option) {
  Symbols symbols;
  for (const std::string_view word : option.words)
    symbols.push_back(symbol(Symbol::Kind::word, word, word, option.help));
  return symbols;
}

Symbols argument_symbols(std::string_view callee, Direction direction) {
  Symbols symbols;
  for (const EndpointEntry& endpoint : endpoints()) {
    const std::vector<Option>* arguments = arguments_of(endpoint, direction);
    if (endpoint.name == callee && arguments) symbols += option_symbols(*arguments, callee);
  }
  for (const TriggerEntry& trigger : triggers()) {
    if (trigger.name == callee) symbols += option_symbols(trigger.options, callee);
  }
  for (const Builtin& builtin : builtins()) {
    if (builtin.name != callee) continue;
    for (const Builtin::Parameter& parameter : builtin.parameters) {
      if (!parameter.default_value) continue;
      symbols.push_back(symbol(Symbol::Kind::option, parameter.name, signature_of(builtin), builtin.summary));
    }
  }
  return symbols;
}

Symbols all_built_in_symbols() {
  Symbols symbols = function_symbols() + verb_symbols();
  for (const Keyword& keyword : keywords()) symbols.push_back(keyword_symbol(keyword));
  symbols += endpoint_symbols(Direction::from) + endpoint_symbols(Direction::to) + trigger_symbols();
  for (const Keyword& keyword : keywords()) {
    if (keyword.settings) symbols += setting_symbols(*keyword.settings);
  }
  for (const VerbEntry& verb : verbs()) symbols += option_symbols(verb.options, verb.name);
  for (const TriggerEntry& trigger : triggers()) symbols += option_symbols(trigger.options, trigger.name);
  for (const EndpointEntry& endpoint : endpoints()) {
    symbols += argument_symbols(endpoint.name, Direction::from) + argument_symbols(endpoint.name, Direction::to);
  }
  return symbols;
}

}  // namespace bwchain::assist
