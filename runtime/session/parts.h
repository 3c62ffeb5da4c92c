#pragma once

#include "compiler/check/checker.h"
#include "runtime/disk/follow.h"
#include "runtime/process/step.h"
#include "runtime/session/file_declarations.h"
#include "runtime/session/session.h"

namespace bwchain {

/// What a session is made of, for this layer alone.
struct Session::Parts {
  explicit Parts(SessionOptions given) : options(std::move(given)), checker(program, diagnostics, options.parameters) {}

  /// Throws what the checker has found since the last call, unless that is only warnings.
  void refuse_mistakes();
  const Chain& chain_named(std::string_view name);
  DeclareFile file_declarer();

  std::optional<std::filesystem::path> folder() const;
  DiskWarehouse& existing_on_disk();
  Warehouse& stores();
  void with_run(Warehouse& stores, Reporter& reporter, bool is_test, const std::function<void(Run&)>& work);

  /// Makes every object on disk what the script declares.
  void follow(Run& run);
  void leave_changes_to_server();

  SessionOptions options;
  const std::atomic<bool> never = false;
  const Workers workers{options.threads, options.interrupted ? *options.interrupted : never};
  Program program;
  Diagnostics diagnostics;
  Diagnostics warnings;
  Checker checker;
  std::mutex checker_mutex;
  FileDeclarations file_declarations;
  Jit jit;
  std::shared_ptr<Warehouse> in_memory = warehouse_in_memory();
  std::mutex opening;
  std::optional<DiskWarehouse> on_disk;
  std::size_t followed_objects = 0;
};

}  // namespace bwchain
