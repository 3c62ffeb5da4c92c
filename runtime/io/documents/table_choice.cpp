#include "runtime/io/documents/table_choice.h"

#include <algorithm>

#include "stdlib/primitives/cells.h"

namespace bwchain {

std::size_t choose_table(std::span<const Candidate> candidates, const Schema& schema, std::string_view file,
                         std::string_view option) {
  const HeaderMatcher matcher(schema);
  std::vector<std::string> complete;
  std::vector<std::pair<bool, std::size_t>> scores;
  for (const Candidate& candidate : candidates) {
    scores.emplace_back(matcher.is_complete(candidate.columns), matcher.count_matches(candidate.columns));
    if (scores.back().first) complete.push_back(candidate.name);
  }
  if (complete.size() > 1) {
    throw ProcessError("{}: each of {} has the fields; name one with `{}:`", file, shown_header(complete), option);
  }
  return std::ranges::max_element(scores) - scores.begin();
}

void refuse_other_format(const File& file, std::string_view expected) {
  struct Signature {
    std::string_view bytes;
    std::string_view what;
    std::string_view endpoint;
  };
  static constexpr std::array<Signature, 6> signatures{{{"PK\x03\x04", "a workbook or another zip archive", "xlsx"},
                                                        {"\xD0\xCF\x11\xE0", "an old or encrypted workbook", "xlsx"},
                                                        {"PAR1", "a Parquet file", "parquet"},
                                                        {"<", "XML or HTML", "xml"},
                                                        {"{", "JSON", "json"},
                                                        {"[", "JSON", "json"}}};
  const std::string bytes = file.read(0, 1024);
  std::string_view head = bytes;
  skip_prefix(head, "\xEF\xBB\xBF");
  head.remove_prefix(std::min(head.find_first_not_of(" \t\r\n"), head.size()));
  for (const auto& [signature, what, endpoint] : signatures) {
    if (head.starts_with(signature) && endpoint != expected) {
      throw ProcessError("{} is {}, which `{}(...)` does not read; see `{}(...)`", file.name(), what, expected,
                         endpoint);
    }
  }
}

}  // namespace bwchain
