#include "runtime/session/file_declarations.h"

#include "runtime/infer/infer.h"
#include "runtime/io/file_glob.h"
#include "runtime/process/endpoints.h"

namespace bwchain {

Outcome<std::string> FileDeclarations::declare(const Endpoint& source, const Workers& workers) {
  const std::filesystem::path pattern = resolved(source.span, source.arguments.at("path")->constant.value().text());
  try {
    const std::vector<std::filesystem::path> files = matching_files(pattern);
    if (files.empty()) return std::unexpected("there is no file " + shown(pattern).string());
    const std::filesystem::path file = shown(files.front());
    const std::string version = fmt::format("{} {} {} {}", source.span.text(), file.string(), file_size(file),
                                            last_write_time(file).time_since_epoch().count());
    if (!known_.contains(version))
      known_.emplace(version, infer(file, {source.format, constant_file_options(source), true}, workers));
    return known_.at(version);
  } catch (const ProcessError& error) {
    return std::unexpected(error.what());
  }
}

}  // namespace bwchain
