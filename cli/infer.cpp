#include "cli/infer.h"

namespace bwchain::cli {

ExitStatus print_inferred(const Command& command, Console& console) {
  try {
    std::string script =
        infer(command.paths.front(), command.infer, Workers(command.session.threads, *command.session.interrupted));
    script.pop_back();
    console.result(script);
    return succeeded;
  } catch (const ProcessError& error) {
    // The readers advise on the arguments of a script, which are flags here.
    std::string message = error.what();
    for (const std::string_view name : {"encoding", "separator", "sheet", "record"}) {
      if (message.contains(fmt::format("`{}:", name))) message += fmt::format("\nfor `infer`, that is --{}", name);
    }
    throw ProcessError("{}", message);
  }
}

}  // namespace bwchain::cli
