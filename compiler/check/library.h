#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace bwchain {

/// A part of the standard library, as it is embedded in the executable.
struct LibraryScript {
  std::string_view name;
  std::string_view text;
};

std::span<const LibraryScript> library_scripts();

/// The name of the part that has a line starting with `heading`.
std::optional<std::string_view> library_part_declaring(std::string_view heading);

}  // namespace bwchain
