#pragma once

#include "runtime/io/csv_reader.h"
#include "runtime/process/step.h"

namespace bwchain {

/// A path as a script at `place` means it.
std::filesystem::path resolved(Span place, std::string_view path);

std::filesystem::path path_of(Step& step, const Endpoint& endpoint);
CsvOptions csv_options(Step& step, const Endpoint& endpoint);

/// As short as it can be said from the current folder.
std::filesystem::path shown(const std::filesystem::path& path);

}  // namespace bwchain
