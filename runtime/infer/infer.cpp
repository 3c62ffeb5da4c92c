#include "runtime/infer/infer.h"

#include <map>

#include "compiler/source/characters.h"
#include "runtime/infer/data_source.h"
#include "runtime/infer/field_list.h"

namespace bwchain {

Endpoint::Format format_by_name(const std::filesystem::path& file) {
  using enum Endpoint::Format;
  static const std::map<std::string, Endpoint::Format> formats{{".xlsx", xlsx}, {".xlsm", xlsx},  {".parquet", parquet},
                                                               {".json", json}, {".jsonl", json}, {".ndjson", json},
                                                               {".xml", xml}};
  const auto found = formats.find(lower_case(inference::unpacked_name(file).extension().string()));
  return found == formats.end() ? csv : found->second;
}

std::string infer(const std::filesystem::path& file, const InferOptions& options, const Workers& workers) {
  const inference::DataFile data(file, options.format, options.file, workers);
  if (!options.as_data && inference::is_field_list(data)) return inference::declare_listed_tables(data);
  return inference::declare_data_source(data);
}

}  // namespace bwchain
