#pragma once

#include "compiler/program/schema.h"
#include "runtime/io/text_file.h"

namespace bwchain {

/// Where the records of a JSON file are.
struct JsonLayout {
  enum class Form {
    lines,
    sequence,  ///< Objects that follow each other, each on any number of lines.
    list,      ///< The whole file.
    nested_list,
  };

  Form form;
  std::uint64_t start;  ///< Of the first record, or past the bracket of a list.
};

/// Whether the name ends in .jsonl or .ndjson, before any .gz or .zst.
bool is_named_json_lines(std::filesystem::path path);

/// Without a `record`, a list inside an object is chosen by the fields of the schema, or by size if there are none.
JsonLayout find_json_layout(const TextFile& text, bool is_lines, const std::string& record, const Schema& schema,
                            const Workers& workers);

}  // namespace bwchain
