#include "compiler/program/signature.h"

#include <fmt/ranges.h>

namespace bwchain {

std::string signature_of(const Builtin& builtin) {
  if (!builtin.signature.empty()) return std::string(builtin.signature);
  std::vector<std::string> parameters;
  for (const auto& [name, type, default_value] : builtin.parameters) {
    parameters.push_back(fmt::format("{}: {}", name, type));
    if (default_value) parameters.back() += fmt::format(" = {1}{0}{1}", *default_value, type.is_text() ? "\"" : "");
  }
  return fmt::format("{}({}) -> {}", builtin.name, fmt::join(parameters, ", "), builtin.result);
}

std::string example_text(std::string_view example, std::string_view answer) {
  if (example.empty()) return {};
  return answer.empty() ? fmt::format("`{}`", example) : fmt::format("`{}` gives `{}`", example, answer);
}

}  // namespace bwchain
