#pragma once

#include <string>

#include "runtime/session/session.h"

namespace bwchain {

/// Runs a script, and returns the lines of its `print` statements.
inline std::string printed_by(std::string script) {
  struct Printer final : Reporter {
    void process_ended(const ProcessLog& /*log*/) override {}
    void progress(std::string_view /*what*/, double /*share*/) override {}
    void warning(std::string_view /*text*/) override {}
    void note(std::string_view /*text*/) override {}
    void detail(std::string_view /*text*/) override {}
    void result(std::string_view line) override { lines += std::string(line) + "\n"; }
    void result(const Schema& /*schema*/, const ReadableTable& /*table*/, const Workers& /*workers*/) override {}

    std::string lines;
  } printer;
  Session("script.chain", std::move(script), {}).run(printer);
  return printer.lines;
}

}  // namespace bwchain
