#include "runtime/process/load/push.h"

#include "runtime/io/file_errors.h"
#include "runtime/process/load/extraction.h"
#include "runtime/storage/database.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

using Journaling = Warehouse::Journaling;
using Cause = PushRefused::Cause;

constexpr std::int64_t key_lifetime = std::int64_t{7} * 24 * 60 * 60 * microseconds_per_second;

/// Of the bytes, and of all that says how to read them.
std::int64_t digest_of(const TextBody& body) {
  constexpr std::size_t block_size = 256 << 10;
  const FileOptions& options = body.options;
  std::uint64_t digest = key_hash(fmt::format("{} {} {} {:?} {:?} {:?} {:?} {:?}", std::to_underlying(body.format),
                                              body.is_json_lines, options.header, options.separator, options.decimal,
                                              options.date, options.encoding, options.record));
  for (std::uint64_t offset = 0; offset < body.file.size(); offset += block_size) {
    const std::string block = body.file.read(offset, block_size);
    digest = XXH3_64bits_withSeed(block.data(), block.size(), digest);
  }
  return static_cast<std::int64_t>(digest);
}

/// An idempotency key in the journal. It is used only under the lock of its DataSource.
struct Key {
  std::string datasource;
  std::string text;
  std::int64_t digest;
  std::int64_t now;

  std::optional<PushReceipt> recall(Warehouse& warehouse) const {
    std::optional<PushReceipt> receipt;
    bool is_same = true;
    warehouse.use_journal(Journaling::read, [&](Database& journal) {
      if (!journal.has_table("pushes")) return;
      journal.run("SELECT digest, request, rows, warning FROM pushes WHERE datasource = ? AND key = ? AND time >= ?",
                  {datasource, Database::Blob{text}, now - key_lifetime}, [&](const Database::Row& row) {
                    is_same = row.number(0) == digest;
                    receipt = PushReceipt{row.number(1), row.number(2), std::string(row.bytes(3)), true};
                  });
    });
    if (is_same) return receipt;
    throw PushRefused(Cause::key_in_use, "this Idempotency-Key has been used for another body, or with other options");
  }

  JournalWork keeping(PushReceipt receipt) const {
    return [*this, receipt = std::move(receipt)](Database& journal) {
      if (!journal.has_table("pushes")) {
        journal.run(
            "CREATE TABLE pushes (datasource TEXT, key BLOB, time INTEGER, digest INTEGER, request INTEGER, "
            "rows INTEGER, warning TEXT, UNIQUE (datasource, key))");
        journal.run("CREATE INDEX pushes_by_time ON pushes (time)");
      }
      journal.run("DELETE FROM pushes WHERE time < ?", {now - key_lifetime});
      journal.run("INSERT OR REPLACE INTO pushes VALUES (?, ?, ?, ?, ?, ?, ?)",
                  {datasource, Database::Blob{text}, now, digest, receipt.request, receipt.rows, receipt.warning});
    };
  }
};

/// What `curl -d` makes of a file: one long header. Packed bytes have control characters.
bool lacks_line_ends(const TextBody& body) {
  constexpr std::size_t looked_at = 64 << 10;
  return body.format == Endpoint::Format::csv &&
         std::ranges::all_of(body.file.read(0, looked_at), [](unsigned char c) { return c >= ' ' || c == '\t'; });
}

void extract(Extraction& load, TextBody& body) {
  const bool is_one_line = lacks_line_ends(body);
  const bool is_json_lines = body.is_json_lines;
  try {
    ReadSummary read;
    SegmentPtr records =
        load.sift(0, [&](RecordSink& sink) { read = read_text_body(std::move(body), load.reading(sink)); });
    load.add(std::move(records), read);
    if (load.request.rows == 0 && is_one_line)
      throw ProcessError("the request body has a header and no line end; with curl, send it by --data-binary");
    if (load.request.rows == 0 && is_json_lines && load.request.is_complete)
      throw ProcessError("the request body is blank; to say that there are no records, send `[]` as application/json");
  } catch (const SystemRefusal&) {
    throw;
  } catch (const UnpacksTooLarge& error) {
    throw PushRefused(Cause::too_long, error.what());
  } catch (const ProcessError& error) {
    throw PushRefused(Cause::bad_data, error.what());
  }
}

}  // namespace

bool takes_pushes(const Object& object) {
  return object.kind == ObjectKind::datasource && object.endpoint.format == Endpoint::Format::push && !object.extractor;
}

PushReceipt load_push(Run& run, const Object& datasource, Push push) {
  const Process statement{};
  Step step(run, statement.options, {&datasource});
  std::optional<Key> key;
  if (!push.key.empty()) key = {datasource.name, push.key, digest_of(push.body), std::to_underlying(run.clock.now())};
  const auto without_request = [&](const PushReceipt& receipt) {
    if (key) run.warehouse.use_journal(Journaling::synced, key->keeping(receipt));
    return receipt;
  };
  // A repeat is written too: the first may have been killed after its commit could be seen, but before its sync.
  if (const auto earlier = key ? key->recall(run.warehouse) : std::nullopt) return without_request(*earlier);

  ObjectState state = *step.transaction->get(datasource);
  Extraction load(step, datasource, statement, state, "push");
  extract(load, push.body);
  if (load.request.rows == 0 && !load.request.is_complete) return without_request({});
  load.settle();
  const Request& request = load.enter();
  PushReceipt receipt{request.number, request.rows, request.message};
  if (key) step.transaction->alongside(key->keeping(receipt));
  load.commit("push", request);
  return receipt;
}

}  // namespace bwchain
