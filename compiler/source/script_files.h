#pragma once

#include <cstddef>
#include <expected>
#include <filesystem>
#include <string>
#include <vector>

namespace bwchain {

/// In bytes.
constexpr std::size_t longest_script = std::size_t{64} << 20;

/// Why a longer one is refused.
std::string too_long_script();

/// The bytes of a script, or why they cannot be had.
std::expected<std::string, std::string> read_script(const std::filesystem::path& path);

/// The `.chain` files anywhere below a folder, in order, passing over names that start with a dot; or else the file.
std::vector<std::filesystem::path> scripts_in(const std::filesystem::path& path);

}  // namespace bwchain
