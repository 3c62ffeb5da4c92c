#pragma once

#include "compiler/check/typed.h"
#include "runtime/disk/outline.h"
#include "runtime/session/session.h"

namespace bwchain {

/// A script that grows and changes at a prompt, on stores that outlast each version of it. For one thread at a time.
/// What throws `ScriptError` has changed nothing, and so has a declaration that the stores cannot follow.
class Dialogue {
 public:
  /// It starts as if the script were empty.
  Dialogue(std::optional<std::filesystem::path> script, SessionOptions options);

  /// Is good until the declarations change.
  Session& session() { return *session_; }

  std::span<const PromptVariable> variables() const { return variable_names_; }

  /// Takes on the text's declarations, and then runs its statements. Returns the names of the tests that it declares.
  std::vector<std::string> enter(std::string text, Reporter& reporter);

  /// Whether the text's declarations have no mistake.
  bool can_declare(std::string text) const;

  /// Of a table or a select, which is not run.
  const Schema& columns_of(std::string text);

  /// Its declarations win over typed ones of the same name, which are returned. Its top-level processes are not run.
  std::vector<std::string> read_script(Reporter& reporter);
  void reload(Reporter& reporter);
  /// Drops a variable, or a typed declaration. The data of that stays, for a later one of its name.
  void forget(std::string_view name, Reporter& reporter);
  /// Empties the stores in memory.
  void reset(Reporter& reporter);

 private:
  /// The script as it was read, so that a typed declaration does not take up half an edit.
  struct Original {
    std::map<std::filesystem::path, std::string> files;
    std::set<DeclaredName> names;
    std::map<std::string, Outline> outlines;
    bool is_read = true;
  };

  static Original original_of(const Session& session);
  std::vector<TypedText> typed_with(const TypedText& entry) const;
  std::unique_ptr<Session> check(const Original& original, std::span<const TypedText> typed) const;
  std::unique_ptr<Session> check_change(const Original& original, std::span<const TypedText> typed,
                                        Reporter& reporter) const;
  void guard_disk(const Session& next, const Original& original, Reporter& reporter) const;
  void change_to(std::unique_ptr<Session> next, const Original& original, Reporter& reporter);
  void follow_in_memory(Session& session, Reporter& reporter);
  void run(std::span<const Process> processes, std::span<const PromptVariable> names, Reporter& reporter);
  Datum bind(const PromptVariable& variable, Datum value);

  const std::optional<std::filesystem::path> script_;
  const SessionOptions options_;
  Original original_;
  std::vector<TypedText> typed_;
  std::unique_ptr<Session> session_;
  std::map<std::string, Outline> outlines_in_memory_;

  std::size_t entries_ = 0;
  std::vector<PromptVariable> variable_names_;
  std::vector<Datum> variable_values_;
  Arena texts_;
  std::optional<Timestamp> stopped_clock_;
};

}  // namespace bwchain
