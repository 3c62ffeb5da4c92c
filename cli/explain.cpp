#include "cli/explain.h"

namespace bwchain::cli {
namespace {

template <typename Describe>
ExitStatus print_description(const Command& command, Console& console, const Describe& describe) {
  const Session session(command.paths.front(), command.session);
  std::string text;
  try {
    text = describe(session.program());
  } catch (const std::runtime_error& unknown) {
    console.error(unknown.what());
    return wrong_call;
  }
  text.pop_back();
  console.result(text);
  return succeeded;
}

}  // namespace

ExitStatus print_explanation(const Command& command, Console& console) {
  return print_description(command, console,
                           [&](const Program& program) { return explain(program, command.subject, command.depth); });
}

ExitStatus print_graph(const Command& command, Console& console) {
  return print_description(command, console, [&](const Program& program) { return graph(program, command.graph); });
}

}  // namespace bwchain::cli
