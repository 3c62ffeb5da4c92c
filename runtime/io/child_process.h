#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "runtime/table/parallel.h"

namespace bwchain {

/// Runs a program in `folder`, with no shell and no input, and gives `output` each line of its two streams. Throws
/// `ProcessError` unless it ends with status 0. An interruption ends it and all that it has started.
void run_program(std::span<const std::string> words, const std::filesystem::path& folder, const Workers& workers,
                 const std::function<void(std::string_view line)>& output);

}  // namespace bwchain
