#pragma once

#include <filesystem>

namespace bwchain {

/// Whether a program has the file open for writing, or still adds to it. Where the system does not tell, or the last
/// line has no end, a file that has just changed is watched for up to a second.
bool is_being_written(const std::filesystem::path& path, bool has_lines);

}  // namespace bwchain
