#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bwchain {

/// The ISO form of OData 2's timestamp `/Date(1772409600000)/` or time `PT14H30M00S`, or nothing for another text.
std::optional<std::string> odata_as_iso(std::string_view text);

}  // namespace bwchain
