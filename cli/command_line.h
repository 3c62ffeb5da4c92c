#pragma once

#include <expected>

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

struct Command {
  enum class Kind { run, check, test, status, backup, infer, resume, raise, serve };

  Kind kind = Kind::run;
  std::vector<std::filesystem::path> paths;
  std::string chain;
  std::string event;
  std::optional<std::string> processes;
  std::string filter;
  bool checks_files = false;
  bool lists_only_chains = false;
  std::filesystem::path backup_folder;
  std::optional<std::size_t> memory_limit;

  InferOptions infer;
  ServeFlags serve;
  SessionOptions session;
  OutputFormat format = OutputFormat::table;
  Verbosity verbosity = Verbosity::normal;
  std::filesystem::path timings;
};

/// The exit status instead, once help or a mistake in the call has been printed.
std::expected<Command, ExitStatus> parse_command_line(int count, char** arguments);

}  // namespace bwchain::cli
