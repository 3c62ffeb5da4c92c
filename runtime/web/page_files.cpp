#include <algorithm>
#include <filesystem>

#include "runtime/web/api.h"

namespace bwchain::web {
namespace {

struct PageFile {
  std::string_view path;
  std::string_view text;
};

constexpr PageFile files[] = {
#include "page_files.inc"
};

const std::map<std::string, std::string> content_types{{".html", "text/html; charset=utf-8"},
                                                       {".css", "text/css; charset=utf-8"},
                                                       {".js", "text/javascript; charset=utf-8"},
                                                       {".svg", "image/svg+xml"}};

}  // namespace

std::optional<Response> page_file(std::string_view path) {
  if (!path.starts_with('/')) return std::nullopt;
  const PageFile* const file = std::ranges::find(files, path == "/" ? "index.html" : path.substr(1), &PageFile::path);
  if (file == std::end(files)) return std::nullopt;
  return Response{.content_type = content_types.at(std::filesystem::path(file->path).extension()),
                  .body = std::string(file->text)};
}

}  // namespace bwchain::web
