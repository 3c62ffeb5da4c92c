#include "cli/command_line.h"

#include <CLI/CLI.hpp>
#include <sched.h>

#include "compiler/program/cell.h"
#include "compiler/program/vocabulary.h"
#include "compiler/source/characters.h"

namespace bwchain::cli {
namespace {

constexpr unsigned most_threads = 1024;

unsigned available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void add_parameters(CLI::App& app, Command& command) {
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
  auto* const quiet = app.add_flag_callback(
      "-q,--quiet", [&] { command.verbosity = Verbosity::quiet; }, "Logs only warnings and errors");
  app.add_flag_callback("-v,--verbose", [&] { command.verbosity = Verbosity::verbose; }, "Logs more")->excludes(quiet);
}

void add_format(CLI::App& app, Command& command) {
  const auto set = [&](const std::string& name) {
    command.format = name == "csv" ? OutputFormat::csv : name == "json" ? OutputFormat::json : OutputFormat::table;
  };
  app.add_option_function<std::string>("--format", set, "How a table prints")
      ->check(CLI::IsMember({"table", "csv", "json"}));
}

void add_limits(CLI::App& app, Command& command) {
  const auto set_memory = [&](std::size_t bytes) {
    constexpr std::size_t least = std::size_t{64} << 20;
    if (bytes < least) throw CLI::ValidationError("--memory-limit", "it is at least 64MiB");
    command.memory_limit = bytes;
  };
  app.add_option("--threads", command.session.threads, "By default, one for each core")
      ->check(CLI::Range(1U, most_threads));
  app.add_option_function<std::size_t>("--memory-limit", set_memory,
                                       "Such as 2GiB; by default 80% of the machine's or container's")
      ->transform(CLI::AsSizeValue(true).description(""))
      ->type_name("SIZE");
}

void add_warehouse(CLI::App& app, Command& command) {
  const auto set = [&](const std::string& place) {
    if (place.empty()) throw CLI::ValidationError("--warehouse", "it needs a folder, or :memory:");
    command.session.warehouse = place;
  };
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
  app.add_option("--timings", command.timings, "Writes a line of JSON for each process")->type_name("FILE");
}

void add_serve_flags(CLI::App& app, ServeFlags& flags) {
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

void add_file_flags(CLI::App& app, Command& command) {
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

}  // namespace

std::expected<Command, ExitStatus> parse_command_line(int count, char** arguments) {
  Command command;
  command.session.threads = available_cores();
  CLI::App app("SAP BW's data flow as a small language.", "bwchain");
  app.set_version_flag("--version", "bwchain " BWCHAIN_VERSION);
  app.require_subcommand(1);
  app.footer(
      "Examples:\n  bwchain run sales.chain --set inbox=/data/today\n"
      "  bwchain run sales.chain -e 'refresh sales; select * from sales' --format csv\n  bwchain test tests/");

  CLI::App& run = *app.add_subcommand("run", "Runs a script's top-level processes, one chain, or the processes given");
  run.add_option("FILE", command.paths, "The script")->required()->expected(1)->allow_extra_args(false);
  CLI::Option* const chain = run.add_option("CHAIN", command.chain, "Runs only this chain");
  run.add_option("-e", command.processes, "Runs only these processes")->type_name("PROCESSES")->excludes(chain);

  CLI::App& check = *app.add_subcommand("check", "Reports the mistakes in a script, and runs nothing");
  check.add_option("FILE", command.paths, "The script")->required()->expected(1);

  CLI::App& test = *app.add_subcommand("test", "Runs the tests of scripts");
  test.add_option("PATH", command.paths, "Scripts, or folders to search for them; by default the current folder");
  test.add_option("--filter", command.filter, "Runs only the tests whose names hold this text")->type_name("TEXT");

  CLI::App& status = *app.add_subcommand("status", "Shows each store, what is waiting, and the runs of each chain");
  status.add_option("FILE", command.paths, "The script")->required()->expected(1);
  CLI::Option* const checks =
      status.add_flag("--check", command.checks_files, "Also reads every file, and fails if one is damaged");
  status
      .add_flag("--chains", command.lists_only_chains, "Shows only the chains, which CSV and JSON otherwise leave out")
      ->excludes(checks);

  CLI::App& resume = *app.add_subcommand("resume", "Goes on with a chain's red run at the statements that failed");
  resume.add_option("FILE", command.paths, "The script")->required()->expected(1)->allow_extra_args(false);
  resume.add_option("CHAIN", command.chain, "The chain")->required();

  CLI::App& raise = *app.add_subcommand("raise", "Raises an event, for the schedules and steps that wait for it");
  raise.add_option("FILE", command.paths, "The script")->required()->expected(1)->allow_extra_args(false);
  raise.add_option("EVENT", command.event, "Its name")->required();

  CLI::App& serve = *app.add_subcommand("serve", "Runs chains on their schedules, takes pushes, and shows the monitor");
  serve.add_option("FILE", command.paths, "The script")->required()->expected(1)->allow_extra_args(false);
  add_serve_flags(serve, command.serve);

  CLI::App& backup = *app.add_subcommand("backup", "Copies the warehouse as it is at one moment; loads may go on");
  backup.add_option("FILE", command.paths, "The script")->required()->expected(1)->allow_extra_args(false);
  backup.add_option("DIR", command.backup_folder, "A folder that is new or empty")->required();

  CLI::App& infer = *app.add_subcommand("infer", "Prints a DataSource for a data file, or stores for a DD03L list");
  infer.add_option("FILE", command.paths, "The data file or field list")->required()->expected(1);
  add_file_flags(infer, command);

  for (CLI::App* each : {&run, &check, &test, &status, &backup, &resume, &raise, &serve})
    add_parameters(*each, command);
  for (CLI::App* each : {&run, &test, &status, &backup, &infer, &resume, &serve}) add_limits(*each, command);
  for (CLI::App* each : {&run, &test, &status, &resume}) add_format(*each, command);
  for (CLI::App* each : {&run, &status, &backup, &resume, &raise, &serve}) add_warehouse(*each, command);
  for (CLI::App* each : {&run, &test}) add_run_flags(*each, command);
  try {
    if (count == 1) throw CLI::CallForHelp();
    app.parse(count, arguments);
  } catch (const CLI::ParseError& error) {
    return std::unexpected(app.exit(error) == 0 && count > 1 ? succeeded : wrong_call);
  }

  const std::map<std::string, Command::Kind> kinds{
      {"run", Command::Kind::run},       {"check", Command::Kind::check},   {"test", Command::Kind::test},
      {"status", Command::Kind::status}, {"backup", Command::Kind::backup}, {"infer", Command::Kind::infer},
      {"resume", Command::Kind::resume}, {"raise", Command::Kind::raise},   {"serve", Command::Kind::serve}};
  command.kind = kinds.at(app.get_subcommands().front()->get_name());
  return command;
}

}  // namespace bwchain::cli
