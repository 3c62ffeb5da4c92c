#include "cli/format.h"

#include "cli/signals.h"
#include "cli/standard_input.h"
#include "compiler/assist/format.h"
#include "compiler/source/excerpt.h"
#include "compiler/source/script_files.h"
#include "runtime/io/file.h"

namespace bwchain::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_input = "-";

std::expected<std::string, std::string> read_standard_input() {
  std::string text;
  while (read_some_input(text)) {
    if (text.size() > longest_script) return std::unexpected(too_long_script());
  }
  return text;
}

/// A link stays a link, and the file keeps its permissions.
void replace(const fs::path& path, std::string_view text) {
  const fs::path real = fs::canonical(path);
  const fs::perms permissions = fs::status(real).permissions();
  if ((permissions & fs::perms::owner_write) == fs::perms::none)
    throw ProcessError("cannot write {}: it is read-only", path.string());
  PendingFile file(real);
  file.append(text);
  file.publish();
  fs::permissions(real, permissions);
}

ExitStatus format_one(const fs::path& path, const Command& command, Console& console) {
  const bool is_piped = path == standard_input;
  const std::string name = is_piped ? "standard input" : path.string();
  std::expected<std::string, std::string> text = is_piped ? read_standard_input() : read_script(path);
  if (!text) {
    console.error(fmt::format("cannot read {}: {}", name, text.error()));
    return wrong_call;
  }
  const SourceFile file(name, "", std::move(*text));
  Diagnostics diagnostics;
  const std::optional<std::string> formatted = format_script(file, diagnostics);
  if (!formatted) {
    console.error(ScriptError(diagnostics));
    console.error(fmt::format("{} has syntax errors, and is not formatted", name));
    return wrong_call;
  }

  const bool differs = *formatted != file.text();
  if (command.checks_files) {
    if (differs) fmt::print("{}\n", printable(name));
    return differs ? failed : succeeded;
  }
  if (is_piped) {
    fmt::print("{}", *formatted);
    if (std::fflush(stdout) != 0) throw ProcessError("cannot write to standard output");
  } else if (differs) {
    replace(path, *formatted);
    console.note(fmt::format("formatted {}", name));
  }
  return succeeded;
}

}  // namespace

ExitStatus format_scripts(const Command& command, Console& console) {
  std::vector<fs::path> scripts;
  for (const fs::path& path : command.paths.empty() ? std::vector<fs::path>{"."} : command.paths) {
    std::ranges::copy(path == standard_input ? std::vector{path} : scripts_in(path), std::back_inserter(scripts));
  }
  if (scripts.empty()) throw ProcessError("no .chain file was found");

  ExitStatus worst = succeeded;
  for (const fs::path& script : scripts) {
    if (stop_flags().interrupted) throw Interrupted();
    try {
      worst = std::max(worst, format_one(script, command, console));
    } catch (const ProcessError& error) {
      console.error(error.what());
      worst = std::max(worst, failed);
    }
  }
  return worst;
}

}  // namespace bwchain::cli
