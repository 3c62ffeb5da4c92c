#include "cli/arguments.h"

#include <CLI/CLI.hpp>

#include "compiler/program/cell.h"
#include "compiler/program/vocabulary.h"
#include "compiler/source/characters.h"

namespace bwchain::cli {
namespace {

template <typename Value>
CLI::Option* add_choice(CLI::App& app, const std::string& name, Value& value,
                        const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
  const auto set = [&value, choices](const std::string& given) {
    value = std::ranges::find(choices, given, &std::pair<std::string, Value>::first)->second;
  };
  return app.add_option_function<std::string>(name, set, help)->check(CLI::IsMember(choices));
}

/// `--junit *.chain` would take the first script for its file.
std::string no_script(const std::string& path) {
  return path.ends_with(".chain") ? "it would overwrite the script " + path : "";
}

}  // namespace

void add_script(CLI::App& app, Command& command) {
  app.add_option("FILE", command.paths, "The script")
      ->type_name("SCRIPT")
      ->required()
      ->expected(1)
      ->allow_extra_args(false);
}

void add_optional_script(CLI::App& app, Command& command) {
  add_script(app, command);
  app.get_option("FILE")->required(false);
}

void add_set(CLI::App& app, Command& command) {
  const auto set = [&](const std::vector<std::string>& pairs) {
    for (const std::string& pair : pairs) {
      const std::size_t equals = pair.find('=');
      if (equals == std::string::npos) throw CLI::ValidationError("--set", "write it as NAME=VALUE, not " + pair);
      command.session.parameters[lower_case(pair.substr(0, equals))] = pair.substr(equals + 1);
    }
  };
  app.add_option_function<std::vector<std::string>>("--set", set, "Gives a parameter of the script a value")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

void add_parameters(CLI::App& app, Command& command) {
  add_set(app, command);
  auto* const quiet = app.add_flag_callback(
      "-q,--quiet", [&] { command.verbosity = Verbosity::quiet; }, "Logs only warnings and errors");
  app.add_flag_callback("-v,--verbose", [&] { command.verbosity = Verbosity::verbose; }, "Logs more")->excludes(quiet);
}

void add_format(CLI::App& app, Command& command) {
  using enum OutputFormat;
  add_choice(app, "--format", command.format, {{"table", table}, {"csv", csv}, {"json", json}}, "How a table prints");
}

void add_limits(CLI::App& app, Command& command) {
  constexpr unsigned most_threads = 1024;
  const auto set_memory = [&](std::size_t bytes) {
    constexpr std::size_t least = std::size_t{64} << 20;
    if (bytes < least) throw CLI::ValidationError("--memory-limit", "it is at least 64MiB");
    command.memory_limit = bytes;
  };
  app.add_option("--threads", command.session.threads, "How many work at once; by default one for each core")
      ->check(CLI::Range(1U, most_threads));
  app.add_option_function<std::size_t>("--memory-limit", set_memory,
                                       "Such as 2GiB; by default 80% of the machine's or container's")
      ->transform(CLI::AsSizeValue(true).description(""))
      ->type_name("SIZE");
}

void add_warehouse(CLI::App& app, Command& command) {
  const auto set = [&](const std::string& place) { command.session.warehouse = place; };
  app.add_option_function<std::string>("--warehouse", set, "A folder or :memory:, in place of the script's")
      ->type_name("DIR");
}

void add_run_flags(CLI::App& app, Command& command) {
  const auto set_today = [&](const std::string& text) {
    Arena arena;
    const Outcome<Datum> date = read_cell(text, date_type, arena);
    if (!date || date->number == 0) throw CLI::ValidationError("--today", date ? "it needs a date" : date.error());
    command.session.today = static_cast<Date>(date->number);
  };
  app.add_option_function<std::string>("--today", set_today, "Runs as if it were this day")->type_name("DATE");
  app.add_option("--timings", command.timings, "Writes a line of JSON for each process")
      ->type_name("FILE")
      ->check(no_script);
}

void add_run_arguments(CLI::App& app, Command& command) {
  CLI::Option* const chain = app.add_option("CHAIN", command.chain, "Runs only this chain");
  app.add_option("-e", command.processes, "Runs only these processes")->type_name("PROCESSES")->excludes(chain);
}

void add_test_arguments(CLI::App& app, Command& command) {
  app.add_option("PATH", command.paths, "Scripts, or folders to search for them; by default the current folder");
  TestFlags& flags = command.test;
  app.add_option("--filter", flags.filter, "Runs only the tests whose names hold this text")->type_name("TEXT");
  CLI::Option* const update = app.add_flag("--update", flags.updates, "Rewrites the expected tables that are not met");
  app.add_flag("--watch", flags.watches, "Runs again whenever a script or a file near it changes")->excludes(update);
  app.add_flag("--coverage", flags.measures_coverage, "Shows the rules and branches that no test reaches");
  app.add_flag("--shake", flags.shakes, "Runs each test again with other package sizes and thread counts");
  app.add_option("--package-size", flags.package_size, "Of every DTP; with --shake, the one size to try")
      ->check(CLI::Range(1, 1'000'000'000).description(""))
      ->type_name("N");
  app.add_option("--junit", flags.junit, "Also writes the report as JUnit XML")->type_name("FILE")->check(no_script);
}

void add_status_arguments(CLI::App& app, Command& command) {
  CLI::Option* const checks =
      app.add_flag("--check", command.checks_files, "Also reads every file, and fails if one is damaged");
  app.add_flag("--chains", command.lists_only_chains, "Shows only the chains, which CSV and JSON otherwise leave out")
      ->excludes(checks);
}

void add_explain_arguments(CLI::App& app, Command& command) {
  app.add_option("OBJECT", command.subject, "A DTP, 'A -> B', a store, store.field, a view, a function or a chain")
      ->required();
  const auto add_depth = [&](const std::string& name, Depth depth, const std::string& help) {
    return app.add_flag_callback(name, [&command, depth] { command.depth = depth; }, help);
  };
  CLI::Option* const ir = add_depth("--ir", Depth::ir, "Prints its typed IR instead");
  CLI::Option* const llvm = add_depth("--llvm", Depth::llvm, "Prints its optimised LLVM IR instead")->excludes(ir);
  add_depth("--asm", Depth::assembly, "Prints its assembly for this machine instead")->excludes(ir, llvm);
}

void add_graph_arguments(CLI::App& app, Command& command) {
  using enum GraphOptions::Notation;
  using enum GraphOptions::Part;
  GraphOptions& graph = command.graph;
  app.add_option("NAME", graph.name, "One chain, or an object with all that leads to and from it")
      ->type_name("CHAIN_OR_OBJECT");
  add_choice(app, "--format", graph.notation, {{"mermaid", mermaid}, {"dot", dot}}, "The notation; Mermaid by default");
  add_choice(app, "--only", graph.part,
             {{"flow", flow}, {"chains", chains}, {"upstream", upstream}, {"downstream", downstream}},
             "One part of the script, or one side of the object");
  app.callback([&graph] {
    const bool is_side = graph.part == upstream || graph.part == downstream;
    if (graph.part != all && is_side == graph.name.empty())
      throw CLI::ValidationError(
          "--only", is_side ? "a side needs the name of an object" : "with a name, it takes upstream or downstream");
  });
}

void add_completion_arguments(CLI::App& app, Command& command) {
  app.add_option("SHELL", command.shell, "One of bash, zsh and fish")
      ->required()
      ->check(CLI::IsMember({"bash", "zsh", "fish"}));
}

void add_resume_arguments(CLI::App& app, Command& command) {
  app.add_option("CHAIN", command.chain, "The chain")->required();
}

void add_raise_arguments(CLI::App& app, Command& command) {
  app.add_option("EVENT", command.event, "Its name")->required();
}

void add_backup_arguments(CLI::App& app, Command& command) {
  app.add_option("DIR", command.backup_folder, "A folder that is new or empty")->required();
}

void add_serve_arguments(CLI::App& app, Command& command) {
  app.callback([&command] { command.winds_down_first = true; });
  ServeFlags& flags = command.serve;
  const auto allow = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (name.empty() || name.find_first_of("/* ") != std::string::npos)
        throw CLI::ValidationError("--allow-host", "write it as NAME or NAME:PORT, not " + name);
      flags.allowed_hosts.push_back(lower_case(name));
    }
  };
  app.add_option("--port", flags.port, "0 takes any that is free")->check(CLI::Range(0, 65535))->capture_default_str();
  app.add_option("--listen", flags.address, "An IP address of this machine")
      ->type_name("ADDRESS")
      ->capture_default_str();
  app.add_option_function<std::vector<std::string>>("--allow-host", allow, "Admits this name, such as a proxy's")
      ->type_name("NAME")
      ->allow_extra_args(false);
  app.add_option("--body-limit", flags.body_limit, "Of a push, packed or not; 64MiB by default")
      ->transform(CLI::AsSizeValue(true).description(""))
      ->check(CLI::PositiveNumber.description(""))
      ->type_name("SIZE");
  app.footer("BWCHAIN_TOKEN in the environment gives it a token that outlasts a restart.");
}

void add_fmt_arguments(CLI::App& app, Command& command) {
  app.add_option("PATH", command.paths, "Scripts, folders, or - for standard input; by default the current folder");
  app.add_flag("--check", command.checks_files, "Changes nothing, and fails with a list of what is not formatted");
}

void add_init_arguments(CLI::App& app, Command& command) {
  app.add_option("DIR", command.paths, "Its folder; no file in it is overwritten")
      ->required()
      ->expected(1)
      ->allow_extra_args(false);
}

void add_infer_arguments(CLI::App& app, Command& command) {
  app.add_option("FILE", command.paths, "The data file or field list")->required()->expected(1);
  FileOptions& file = command.infer.file;
  std::vector<std::string> formats;
  for (const EndpointEntry& entry : endpoints()) {
    if (Endpoint{entry.format}.is_file()) formats.emplace_back(entry.name);
  }
  const CLI::Option* const type = app.add_option("--type", "The file's format, where its extension misleads")
                                      ->type_name("FORMAT")
                                      ->check(CLI::IsMember(formats));
  const std::map<std::string_view, const CLI::Option*> arguments{
      {"encoding", app.add_option("--encoding", file.encoding, "Such as windows-1252")},
      {"separator", app.add_option("--separator", file.separator, R"(The character between cells; \t is a tab)")},
      {"decimal", app.add_option("--decimal", file.decimal, "The decimal mark")},
      {"date", app.add_option("--date", file.date, "Such as DD/MM/YYYY")},
      {"sheet", app.add_option("--sheet", file.sheet, "The sheet of a workbook")},
      {"record", app.add_option("--record", file.record, "The element or list that holds the records")},
      {"header", app.add_flag_callback("--no-header", [&file] { file.header = false; }, "The first row is data")}};
  app.add_flag("--as-data", command.infer.as_data, "Declares a DataSource even for a list of SAP's fields");

  app.callback([&command, &file, type, arguments] {
    const EndpointEntry& entry =
        *type ? *std::ranges::find(endpoints(), type->as<std::string>(), &EndpointEntry::name)
              : *std::ranges::find(endpoints(), format_by_name(command.paths.front()), &EndpointEntry::format);
    command.infer.format = entry.format;
    for (const auto& [name, flag] : arguments) {
      if (*flag && !std::ranges::contains(entry.from, name, &Option::name)) {
        throw CLI::ValidationError(flag->get_name(), fmt::format("it does not apply to {} files", entry.name));
      }
    }
    if (file.separator == R"(\t)") file.separator = "\t";
    if (const Outcome<void> valid = validate(file); !valid) throw CLI::ValidationError(valid.error());
  });
}

}  // namespace bwchain::cli
