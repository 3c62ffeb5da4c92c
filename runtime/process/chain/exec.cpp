#include "runtime/io/child_process.h"
#include "runtime/process/chain/verbs.h"
#include "runtime/process/interpreter.h"
#include "stdlib/primitives/elapsed.h"

namespace bwchain {

void exec(Run& run, const Process& statement) {
  const auto began = std::chrono::steady_clock::now();
  // Its arguments may be secret.
  const ir::Function& program = *statement.operands.front();
  const std::string name = program.constant ? text_of(run, program) : std::string(program.span.text());
  if (run.is_test) return run.reporter.process_ended({"exec", name, 0, 0, "a test runs no program"});
  named("exec", name, [&] {
    std::vector<std::string> words;
    for (const ir::Function* word : statement.operands) {
      words.push_back(text_of(run, *word));
      if (words.back().contains('\0')) throw ProcessError("an argument cannot hold a zero byte");
    }
    std::string last_line;
    try {
      run_program(words, statement.span.file->folder(), run.kernels.workers, [&](std::string_view line) {
        run.reporter.note(fmt::format("{}: {}", name, line));
        if (!line.empty()) last_line = line;
      });
    } catch (const ProcessError& error) {
      throw ProcessError("{}{}{}", error.what(), last_line.empty() ? "" : ": ", last_line);
    }
  });
  run.reporter.process_ended({"exec", name, 0, seconds_since(began), "done"});
}

}  // namespace bwchain
