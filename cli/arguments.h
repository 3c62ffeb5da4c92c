#pragma once

#include "cli/command.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace bwchain::cli {

/// Declares some arguments, and has their values put into the command.
using AddArguments = void (*)(CLI::App&, Command&);

// Those that several commands share.
void add_script(CLI::App& app, Command& command);
void add_optional_script(CLI::App& app, Command& command);
void add_set(CLI::App& app, Command& command);
/// `--set`, and how much is logged.
void add_parameters(CLI::App& app, Command& command);
void add_format(CLI::App& app, Command& command);
void add_limits(CLI::App& app, Command& command);
void add_warehouse(CLI::App& app, Command& command);
void add_run_flags(CLI::App& app, Command& command);

// Those of one command.
void add_run_arguments(CLI::App& app, Command& command);
void add_test_arguments(CLI::App& app, Command& command);
void add_explain_arguments(CLI::App& app, Command& command);
void add_graph_arguments(CLI::App& app, Command& command);
void add_completion_arguments(CLI::App& app, Command& command);
void add_status_arguments(CLI::App& app, Command& command);
void add_resume_arguments(CLI::App& app, Command& command);
void add_raise_arguments(CLI::App& app, Command& command);
void add_backup_arguments(CLI::App& app, Command& command);
void add_serve_arguments(CLI::App& app, Command& command);
void add_fmt_arguments(CLI::App& app, Command& command);
void add_init_arguments(CLI::App& app, Command& command);
void add_infer_arguments(CLI::App& app, Command& command);

}  // namespace bwchain::cli
