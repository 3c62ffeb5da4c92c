#include "runtime/process/endpoints.h"

namespace bwchain {
namespace {

bool flag_argument(Step& step, const Endpoint& endpoint, std::string_view name, bool otherwise) {
  const auto given = endpoint.arguments.find(name);
  return given == endpoint.arguments.end() ? otherwise : step.evaluator.value(*given->second).number != 0;
}

}  // namespace

std::filesystem::path resolved(Span place, std::string_view path) {
  return (place.file->folder() / path).lexically_normal();
}

std::string text_argument(Step& step, const Endpoint& endpoint, std::string_view name) {
  const auto given = endpoint.arguments.find(name);
  return std::string(given == endpoint.arguments.end() ? "" : step.evaluator.value(*given->second).text());
}

std::filesystem::path path_of(Step& step, const Endpoint& endpoint) {
  return resolved(endpoint.span, text_argument(step, endpoint, "path"));
}

FileOptions file_options(Step& step, const Endpoint& endpoint) {
  return {.separator = text_argument(step, endpoint, "separator"),
          .decimal = text_argument(step, endpoint, "decimal"),
          .date = text_argument(step, endpoint, "date"),
          .encoding = text_argument(step, endpoint, "encoding"),
          .header = flag_argument(step, endpoint, "header", true),
          .guard = flag_argument(step, endpoint, "guard", true),
          .sheet = text_argument(step, endpoint, "sheet"),
          .record = text_argument(step, endpoint, "record")};
}

SqlTable sql_table(Step& step, const Endpoint& endpoint) {
  return {.uri = text_argument(step, endpoint, "uri"),
          .folder = endpoint.span.file->folder(),
          .table = text_argument(step, endpoint, "table"),
          .query = text_argument(step, endpoint, "query"),
          .replaces_any = flag_argument(step, endpoint, "replace", false)};
}

std::filesystem::path shown(const std::filesystem::path& path) {
  const std::filesystem::path relative = path.lexically_proximate(std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? path : relative;
}

}  // namespace bwchain
