#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>

#include "compiler/program/program.h"
#include "compiler/source/diagnostics.h"
#include "runtime/process/reporter.h"
#include "stdlib/primitives/calendar.h"

namespace bwchain {

struct Run;
struct Trial;
class Coverage;

struct SessionOptions {
  std::map<std::string, std::string> parameters;
  unsigned threads = 1;
  std::optional<Date> today;
  /// A folder, or ":memory:", in place of the script's.
  std::optional<std::filesystem::path> warehouse;
  /// Set from anywhere, it ends the running process with `Interrupted`.
  const std::atomic<bool>* interrupted = nullptr;
  /// Set from anywhere, it lets the running statements of chains end, and starts no others.
  const std::atomic<bool>* winds_down = nullptr;
  /// While a warehouse is served, only its server changes the declarations of its stores.
  bool is_server = false;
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

  const Diagnostics& warnings() const;
  /// Of a warehouse on disk.
  std::optional<std::filesystem::path> folder() const;

  /// Gives `work` what processes need, on the script's warehouse. Unlike the rest, any number of threads may be in
  /// here.
  void with_run(Reporter& reporter, const std::function<void(Run&)>& work);

  /// The script's top-level processes.
  void run(Reporter& reporter);
  void run_chain(std::string_view name, Reporter& reporter);
  void run_text(std::string name, std::string processes, Reporter& reporter);

  /// These need a warehouse on disk that is there. With `check`, it reads all of it, and fails if any file is damaged.
  void status(bool check, Reporter& reporter);
  void chain_status(Reporter& reporter);
  void back_up(const std::filesystem::path& folder, Reporter& reporter);
  void resume_chain(std::string_view name, Reporter& reporter);
  void raise(std::string_view event, Reporter& reporter);
  /// Whether its first process will make stored objects follow the script. Throws if they cannot.
  bool changes_declarations();

  /// Closes a warehouse on disk, as the destructor would. It is opened again when it is needed.
  void close();

  /// In a fresh warehouse in memory. Any number of threads may be in here.
  void run_test(const Test& test, Reporter& reporter, Trial& trial);
  /// Makes its kernels note the places that they reach. Nothing may have run yet, and `coverage` must outlive all runs.
  void note_places_in(Coverage& coverage);

 private:
  friend class Dialogue;
  struct Parts;

  /// With nothing checked yet.
  explicit Session(SessionOptions options);

  std::unique_ptr<Parts> parts_;
};

}  // namespace bwchain
