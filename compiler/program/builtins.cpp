#include "compiler/program/builtins.h"

#include "compiler/program/builtins_entry.h"

namespace bwchain {

Builtin native_entry(std::string_view name, std::span<const ParameterName> names, std::span<const Type> types,
                     Type result, Native call, const Help& help) {
  Builtin entry{.name = name,
                .result = result,
                .native = call,
                .summary = help.summary,
                .example = help.example,
                .answer = help.answer};
  for (std::size_t i = 0; i < names.size(); ++i) {
    entry.parameters.push_back({names[i].name, types[i], names[i].default_value});
  }
  return entry;
}

std::span<const Builtin> builtins() {
  static const std::vector<Builtin> table = [] {
    std::vector<Builtin> entries;
    for (const auto& [topic, make_entries] :
         std::initializer_list<std::pair<std::string_view, std::vector<Builtin> (*)()>>{
             {"Text", text_builtins},
             {"Numbers", number_builtins},
             {"Dates and times", calendar_builtins},
             {"Any type", any_type_builtins},
             {"Conversions", conversion_builtins},
             {"The run", run_builtins},
             {"Tables", table_builtins},
         }) {
      for (Builtin& entry : make_entries()) entries.emplace_back(std::move(entry)).topic = topic;
    }
    return entries;
  }();
  return table;
}

}  // namespace bwchain
