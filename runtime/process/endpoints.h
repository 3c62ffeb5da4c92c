#pragma once

#include "runtime/io/sql/sql_table.h"
#include "runtime/process/step.h"

/// The values of the arguments of a source or destination.
namespace bwchain {

/// A path as a script at `place` means it.
std::filesystem::path resolved(Span place, std::string_view path);

/// Empty if it is not given.
std::string text_argument(Step& step, const Endpoint& endpoint, std::string_view name);

std::filesystem::path path_of(Step& step, const Endpoint& endpoint);
FileOptions file_options(Step& step, const Endpoint& endpoint);
/// Where the checker knows the value of each argument.
FileOptions constant_file_options(const Endpoint& endpoint);
SqlTable sql_table(Step& step, const Endpoint& endpoint);

/// As short as it can be said from the current folder.
std::filesystem::path shown(const std::filesystem::path& path);

}  // namespace bwchain
