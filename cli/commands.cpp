#include "cli/commands.h"

#include "cli/completion/completion.h"
#include "cli/explain.h"
#include "cli/format.h"
#include "cli/infer.h"
#include "cli/init.h"
#include "cli/lsp/server.h"
#include "cli/repl/repl.h"
#include "cli/script_commands.h"
#include "cli/serve.h"
#include "cli/testing/test_runner.h"

namespace bwchain::cli {

std::span<const CommandEntry> commands() {
  static const std::vector<CommandEntry> entries{
      {"run",
       run_script,
       "Runs a script's top-level processes, one chain, or the processes given",
       {add_script, add_run_arguments, add_parameters, add_limits, add_format, add_warehouse, add_run_flags},
       {"bwchain run sales.chain", "bwchain run sales.chain nightly --set inbox=today",
        "bwchain run sales.chain -e 'select * from orders' --format csv"}},
      {"repl",
       run_repl,
       "Gives a prompt for expressions, processes and declarations; so does `bwchain` alone",
       {add_optional_script, add_parameters, add_limits, add_format, add_warehouse, add_run_flags},
       {"bwchain repl", "bwchain repl sales.chain --warehouse :memory:"}},
      {"check",
       check_script,
       "Reports the mistakes in a script, and runs nothing",
       {add_script, add_parameters},
       {"bwchain check sales.chain"}},
      {"test",
       run_tests,
       "Runs the tests of scripts",
       {add_test_arguments, add_parameters, add_limits, add_format, add_run_flags},
       {"bwchain test", "bwchain test sales.chain --filter delta --watch", "bwchain test sales.chain --update",
        "bwchain test --shake --coverage --junit report.xml"}},
      {"explain",
       print_explanation,
       "Shows the steps of a DTP, where fields come from, or the compiled code",
       {add_script, add_explain_arguments, add_set},
       {"bwchain explain sales.chain to_orders", "bwchain explain sales.chain sales.net_eur",
        "bwchain explain sales.chain 'orders -> sales' --ir"}},
      {"graph",
       print_graph,
       "Draws the data flow and the chains, as Mermaid or DOT",
       {add_script, add_graph_arguments, add_set},
       {"bwchain graph sales.chain > sales.mmd", "bwchain graph sales.chain orders --only upstream",
        "bwchain graph sales.chain --format dot | dot -Tsvg > sales.svg"}},
      {"status",
       print_status,
       "Shows each store, what is waiting, and the runs of each chain",
       {add_script, add_status_arguments, add_parameters, add_limits, add_format, add_warehouse},
       {"bwchain status sales.chain", "bwchain status sales.chain --chains --format json"}},
      {"resume",
       resume_chain,
       "Goes on with a chain's red run at the statements that failed",
       {add_script, add_resume_arguments, add_parameters, add_limits, add_format, add_warehouse},
       {"bwchain resume sales.chain nightly"}},
      {"raise",
       raise_event,
       "Raises an event, for the schedules and steps that wait for it",
       {add_script, add_raise_arguments, add_parameters, add_warehouse},
       {"bwchain raise sales.chain files_ready"}},
      {"serve",
       serve,
       "Runs chains on their schedules, takes pushes, and shows the monitor",
       {add_script, add_serve_arguments, add_parameters, add_limits, add_warehouse},
       {"bwchain serve sales.chain", "bwchain serve sales.chain --port 8080 --memory-limit 4GiB"}},
      {"backup",
       back_up,
       "Copies the warehouse as it is at one moment; loads may go on",
       {add_script, add_backup_arguments, add_parameters, add_limits, add_warehouse},
       {"bwchain backup sales.chain monday"}},
      {"fmt",
       format_scripts,
       "Indents and spaces scripts evenly, and aligns their tables",
       {add_fmt_arguments},
       {"bwchain fmt", "bwchain fmt --check sales.chain", "bwchain fmt - < sales.chain"}},
      {"lsp",
       serve_editor,
       "Serves an editor as its language server, on standard input and output",
       {add_set},
       {"bwchain lsp", "bwchain lsp --set inbox=samples"}},
      {"init",
       write_starter,
       "Writes a small working project with data, a chain and a test",
       {add_init_arguments},
       {"bwchain init shop"}},
      {"infer",
       print_inferred,
       "Prints a DataSource for a data file, or stores for a DD03L list",
       {add_infer_arguments, add_limits},
       {"bwchain infer items.csv > items.chain", "bwchain infer items.csv --separator ';' --decimal ,"}},
      {"completion",
       print_completion_script,
       "Prints the script with which a shell completes bwchain's arguments",
       {add_completion_arguments},
       {"bwchain completion bash > ~/.local/share/bash-completion/completions/bwchain",
        "bwchain completion zsh > ~/.zfunc/_bwchain",
        "bwchain completion fish > ~/.config/fish/completions/bwchain.fish"}},
  };
  return entries;
}

const CommandEntry* command_named(std::string_view name) {
  const auto found = std::ranges::find(commands(), name, &CommandEntry::name);
  return found == commands().end() ? nullptr : &*found;
}

}  // namespace bwchain::cli
