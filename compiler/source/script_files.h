#pragma once

#include <cstddef>
#include <expected>
#include <filesystem>
#include <string>

namespace bwchain {

/// In bytes.
constexpr std::size_t longest_script = std::size_t{64} << 20;

/// The bytes of a script, or why they cannot be had.
std::expected<std::string, std::string> read_script(const std::filesystem::path& path);

}  // namespace bwchain
