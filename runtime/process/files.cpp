#include "runtime/process/files.h"

namespace bwchain {

std::filesystem::path resolved(Span place, std::string_view path) {
  return (place.file->folder() / path).lexically_normal();
}

std::filesystem::path path_of(Step& step, const Endpoint& endpoint) {
  return resolved(endpoint.span, step.evaluator.value(*endpoint.arguments.at("path")).text());
}

CsvOptions csv_options(Step& step, const Endpoint& endpoint) {
  const auto argument = [&](std::string_view name, Datum otherwise = {}) {
    const auto given = endpoint.arguments.find(name);
    return given == endpoint.arguments.end() ? otherwise : step.evaluator.value(*given->second);
  };
  return {.separator = std::string(argument("separator").text()),
          .decimal = std::string(argument("decimal").text()),
          .date = std::string(argument("date").text()),
          .encoding = std::string(argument("encoding").text()),
          .header = argument("header", Datum::of_number(1)).number != 0};
}

std::filesystem::path shown(const std::filesystem::path& path) {
  const std::filesystem::path relative = path.lexically_proximate(std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace bwchain
