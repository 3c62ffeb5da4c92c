#pragma once

#include <filesystem>
#include <map>
#include <memory>

#include "compiler/program/program.h"
#include "compiler/source/diagnostics.h"
#include "runtime/process/reporter.h"
#include "stdlib/primitives/calendar.h"

namespace bwchain {

struct SessionOptions {
  std::map<std::string, std::string> parameters;
  unsigned threads = 1;
  std::optional<Date> today;
  /// A folder, or ":memory:", in place of the script's.
  std::optional<std::filesystem::path> warehouse;
  /// Set from anywhere, it ends the running process with `Interrupted`.
  const std::atomic<bool>* interrupted = nullptr;
};

/// The script, or what it was asked to run, is wrong. Nothing has run.
class ScriptError : public std::runtime_error {
 public:
  explicit ScriptError(const Diagnostics& found)
      : std::runtime_error(found.render(false)), in_colour_(found.render(true)) {}

  const char* in_colour() const { return in_colour_.what(); }

 private:
  std::runtime_error in_colour_;
};

/// The library's front door: a checked script, its kernels and its warehouse. For one thread at a time.
/// A process that fails throws `ProcessError`, and has changed nothing.
class Session {
 public:
  /// These throw `ScriptError`.
  Session(const std::filesystem::path& script, SessionOptions options);
  Session(std::string name, std::string text, SessionOptions options);
  ~Session();

  const Program& program() const;

  /// The script's top-level processes.
  void run(Reporter& reporter);
  void run_chain(std::string_view name, Reporter& reporter);
  void run_text(std::string name, std::string processes, Reporter& reporter);

  /// These need a warehouse on disk that is there. With `check`, it reads all of it, and fails if any file is damaged.
  void status(bool check, Reporter& reporter);
  void back_up(const std::filesystem::path& folder, Reporter& reporter);

  /// Closes a warehouse on disk, as the destructor would. It is opened again when it is needed.
  void close();

  /// In a fresh warehouse in memory.
  void run_test(const Test& test, Reporter& reporter);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace bwchain
