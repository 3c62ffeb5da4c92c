#include "runtime/process/endpoints.h"

namespace bwchain {
namespace {

using ValueOf = std::function<Datum(const ir::Function&)>;

ValueOf values_in(Step& step) {
  return [&step](const ir::Function& kernel) { return step.evaluator.value(kernel); };
}

bool flag_argument(const ValueOf& value_of, const Endpoint& endpoint, std::string_view name, bool otherwise) {
  const auto given = endpoint.arguments.find(name);
  return given == endpoint.arguments.end() ? otherwise : value_of(*given->second).number != 0;
}

std::string text_argument(const ValueOf& value_of, const Endpoint& endpoint, std::string_view name) {
  const auto given = endpoint.arguments.find(name);
  return std::string(given == endpoint.arguments.end() ? "" : value_of(*given->second).text());
}

FileOptions file_options(const ValueOf& value_of, const Endpoint& endpoint) {
  return {.separator = text_argument(value_of, endpoint, "separator"),
          .decimal = text_argument(value_of, endpoint, "decimal"),
          .date = text_argument(value_of, endpoint, "date"),
          .encoding = text_argument(value_of, endpoint, "encoding"),
          .header = flag_argument(value_of, endpoint, "header", true),
          .guard = flag_argument(value_of, endpoint, "guard", true),
          .sheet = text_argument(value_of, endpoint, "sheet"),
          .record = text_argument(value_of, endpoint, "record")};
}

}  // namespace

std::filesystem::path resolved(Span place, std::string_view path) {
  return (place.file->folder() / path).lexically_normal();
}

std::string text_argument(Step& step, const Endpoint& endpoint, std::string_view name) {
  return text_argument(values_in(step), endpoint, name);
}

std::filesystem::path path_of(Step& step, const Endpoint& endpoint) {
  return resolved(endpoint.span, text_argument(step, endpoint, "path"));
}

FileOptions file_options(Step& step, const Endpoint& endpoint) { return file_options(values_in(step), endpoint); }

FileOptions constant_file_options(const Endpoint& endpoint) {
  return file_options([](const ir::Function& kernel) { return kernel.constant.value(); }, endpoint);
}

SqlTable sql_table(Step& step, const Endpoint& endpoint) {
  return {.uri = text_argument(step, endpoint, "uri"),
          .folder = endpoint.span.file->folder(),
          .table = text_argument(step, endpoint, "table"),
          .query = text_argument(step, endpoint, "query"),
          .replaces_any = flag_argument(values_in(step), endpoint, "replace", false)};
}

std::filesystem::path shown(const std::filesystem::path& path) {
  const std::filesystem::path relative = path.lexically_proximate(std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace bwchain
