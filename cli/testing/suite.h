#pragma once

#include <deque>
#include <set>

#include "cli/command.h"
#include "compiler/program/coverage.h"

namespace bwchain::cli {

struct TestScript {
  std::filesystem::path path;
  /// One of the two is there.
  std::unique_ptr<Session> session;
  std::optional<ScriptError> mistakes;
};

struct TestCase {
  const TestScript* script;
  const Test* test;
};

/// The scripts that a command names, checked, and their tests.
class Suite {
 public:
  explicit Suite(const Command& command);

  /// As given, and by name within a folder.
  std::deque<TestScript> scripts;
  std::vector<TestCase> chosen;
  std::vector<TestCase> filtered_out;
  /// Those of the scripts and of what they import, even if they have mistakes.
  std::set<std::filesystem::path> folders;
  /// Empty unless the command asks for it.
  Coverage coverage;

 private:
  void add(const std::filesystem::path& path, const Command& command);
};

/// The current folder if it names none.
std::vector<std::filesystem::path> paths_of(const Command& command);

}  // namespace bwchain::cli
