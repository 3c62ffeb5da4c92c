#include "cli/testing/suite.h"

#include "compiler/check/checker.h"
#include "compiler/source/characters.h"
#include "compiler/source/script_files.h"

namespace bwchain::cli {
namespace {

namespace fs = std::filesystem;

void add_folders(const Program& program, std::set<fs::path>& folders) {
  for (const SourceFile& file : program.files) {
    if (!file.folder().empty()) folders.insert(file.folder());
  }
}

}  // namespace

std::vector<fs::path> paths_of(const Command& command) {
  return command.paths.empty() ? std::vector<fs::path>{"."} : command.paths;
}

Suite::Suite(const Command& command) {
  std::set<fs::path> seen;
  for (const fs::path& path : paths_of(command)) {
    for (const fs::path& script : scripts_in(path)) {
      Workers(1, *command.session.interrupted).stop_if_interrupted();
      if (seen.insert(fs::absolute(script).lexically_normal()).second) add(script, command);
    }
  }
}

void Suite::add(const fs::path& path, const Command& command) {
  TestScript& script = scripts.emplace_back(path);
  try {
    script.session = std::make_unique<Session>(path, command.session);
  } catch (const ScriptError& mistakes) {
    script.mistakes = mistakes;
    if (!command.test.watches) return;
    // The cure may lie in a file that it imports.
    Program program;
    Diagnostics known;
    Checker(program, known, command.session.parameters).check_file(path);
    return add_folders(program, folders);
  }
  add_folders(script.session->program(), folders);
  if (command.test.measures_coverage) script.session->note_places_in(coverage);
  const std::string filter = lower_case(command.test.filter);
  for (const Test& test : script.session->program().tests)
    (lower_case(test.name).contains(filter) ? chosen : filtered_out).push_back({&script, &test});
}

}  // namespace bwchain::cli
