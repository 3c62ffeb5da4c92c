#pragma once

#include "compiler/explain/explain.h"
#include "compiler/explain/graph.h"
#include "runtime/infer/infer.h"
#include "runtime/io/table_output.h"
#include "runtime/session/session.h"

namespace bwchain::cli {

enum ExitStatus : int { succeeded = 0, failed = 1, wrong_call = 2 };

enum class Verbosity { quiet, normal, verbose };

struct ServeFlags {
  std::string address = "127.0.0.1";
  int port = 8470;
  std::vector<std::string> allowed_hosts;
  std::size_t body_limit = std::size_t{64} << 20;
  std::optional<std::string> token;
};

struct TestFlags {
  std::string filter;
  bool updates = false;
  bool measures_coverage = false;
  bool shakes = false;
  bool watches = false;
  std::optional<std::size_t> package_size;
  std::filesystem::path junit;
};

struct Command;
class Console;

using Action = ExitStatus (*)(const Command&, Console&);

/// What the command line asks for.
struct Command {
  Action action = nullptr;
  std::vector<std::filesystem::path> paths;
  std::string chain;
  std::string event;
  std::string subject;
  Depth depth = Depth::summary;
  std::string shell;
  /// Of a command line that a shell wants completed.
  std::vector<std::string> words;
  std::optional<std::string> processes;
  bool checks_files = false;
  bool lists_only_chains = false;
  std::filesystem::path backup_folder;
  std::optional<std::size_t> memory_limit;
  /// Whether a first Ctrl-C only lets what is under way end.
  bool winds_down_first = false;

  InferOptions infer;
  GraphOptions graph;
  ServeFlags serve;
  TestFlags test;
  SessionOptions session;
  OutputFormat format = OutputFormat::table;
  Verbosity verbosity = Verbosity::normal;
  std::filesystem::path timings;
};

}  // namespace bwchain::cli
