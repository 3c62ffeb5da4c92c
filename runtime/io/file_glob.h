#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace bwchain {

/// The regular files that match, in natural order (`_2` before `_10`). `*` and `?` stand for characters of one name in
/// the path, but not for a leading dot; nothing else is special.
std::vector<std::filesystem::path> matching_files(const std::filesystem::path& pattern);

bool naturally_before(std::string_view left, std::string_view right);

}  // namespace bwchain
