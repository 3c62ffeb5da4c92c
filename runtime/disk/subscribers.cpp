#include "runtime/disk/subscribers.h"

namespace bwchain {
namespace {

/// The names in a script have no capitals.
constexpr std::string_view prefix = "Warehouse ";

}  // namespace

void note_subscriber(DiskWarehouse& warehouse, const Object& source, const std::filesystem::path& subscriber,
                     const std::string& datasource, std::int64_t position, const Warehouse::Waiting& waiting) {
  Dtp dtp{.name = datasource, .source = &source};
  dtp.tables[Table::Facet::errors] = {};
  const Object stand_in{.kind = ObjectKind::open_hub,
                        .name = std::string(prefix) + std::filesystem::weakly_canonical(subscriber).string(),
                        .incoming = {&dtp}};
  const std::unique_ptr<DiskTransaction> transaction = warehouse.begin_on_disk({&stand_in}, waiting);
  ObjectState state = *transaction->entry(stand_in.name).state;
  if (std::exchange(state.dtps[datasource].position, position) == position) return;
  transaction->put(stand_in, std::move(state));
  transaction->commit();
}

std::optional<std::filesystem::path> subscriber_behind(std::string_view object) {
  if (!object.starts_with(prefix)) return std::nullopt;
  return object.substr(prefix.size());
}

}  // namespace bwchain
