#include "runtime/store/hierarchy.h"

#include "runtime/table/key_index.h"

namespace bwchain {

void refuse_loops(const Object& hierarchies, const KeyedTable& table) {
  const Schema& schema = hierarchies.schema;
  const Field& node = *schema.find("node");
  const Field& parent = *schema.find("parent");
  const KeyedReader reader(table);
  std::vector<Datum> values(schema.size());
  Arena arena;
  const auto parent_of = [&](const char* record) {
    arena.clear();
    decode_record(schema, {record}, values);
    values[schema.index_of(node)] = read_field(parent, record);
    return reader.row(record_key(encode_record(schema, values, arena)));
  };

  // Nodes are numbered as they are first met, so a climb that meets one of its own numbers has gone round.
  KeySet met;
  reader.for_each([&](const Row& row) {
    const std::size_t first = met.size();
    for (const char* record = row.record; record; record = parent_of(record)) {
      const auto [number, is_new] = met.insert(record_key(record));
      if (is_new) continue;
      if (number < first) return;
      constexpr std::size_t most_shown = 20;
      std::string loop(read_field(node, record).text());
      for (std::size_t shown = 0; shown < std::min(met.size() - number, most_shown); ++shown) {
        record = parent_of(record);
        loop += fmt::format(" -> {}", read_field(node, record).text());
      }
      throw ProcessError("the hierarchy {} of {} has a loop: {}{}", read_field(schema[0], record).text(),
                         hierarchies.owner->name, loop, met.size() - number > most_shown ? " ..." : "");
    }
  });
}

}  // namespace bwchain
