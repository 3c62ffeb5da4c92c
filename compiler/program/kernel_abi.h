#pragma once

#include <atomic>
#include <vector>

#include "compiler/program/ir.h"

/// What compiled code and the runtime know of each other. A kernel holds no address of the process that compiled it.
namespace bwchain {

/// What a kernel reads of a local table.
struct TableView {
  Row* rows = nullptr;
  std::int64_t count = 0;
  std::uint64_t changed_fields = 0;  ///< Kernels set bit `index % 64` when they assign to a field.
  /// Where `remove_line` has left slots that are not counted, so that a loop can delete in linear time.
  std::int64_t gap_start = 0;
  std::int64_t gap_size = 0;
};

/// A node whose code needs the runtime or can fail. A kernel names it by its place in `Kernel::sites`.
struct Site {
  const ir::Node* node = nullptr;
  Span span;              ///< Inside a function, that of the outermost call.
  std::string_view rule;  ///< The target field being worked out, if any.
};

struct KernelContext;

/// Any of these may throw to fail the process; kernels own nothing, so the exception just passes through them.
/// Integers are all 64 bits wide. `key` is the key part of a record.
struct KernelServices {
  using Context = KernelContext*;
  using Integer = std::int64_t;

  char* (*allocate)(Context, Integer size);
  void (*rewind)(Context, const char* mark);
  void (*poll)(Context, Integer call_depth);
  void (*reject)(Context, Integer site, Integer source_record, Integer origin);
  void (*abort)(Context, Integer site, const char* text, Integer size);
  void (*warn)(Context, Integer site, const char* text, Integer size);

  /// Empties `table`, or takes a new one if that is null. Tables are given back by lowering `tables_in_use`.
  TableView* (*new_table)(Context, TableView* table);
  /// Room for the new row's record, with its header written.
  char* (*append)(TableView*, Integer size, Integer key_size, Integer source_record, Integer mode, Integer origin);
  void (*set_text)(Context, Integer site, TableView*, Integer row, const char* text, Integer size);
  /// The first row with that key, or -1.
  Integer (*find_local)(Context, Integer site, TableView*, const char* key, Integer size);
  /// Does what the site's node says: sweep, truncate, sort, dedupe, regroup, group_end, count, find, read_piece
  /// or remove_line. For insert_line and replace_line it moves the last row.
  Integer (*operate)(Context, Integer site, TableView*, Integer operand);

  /// Null for a miss. The row is good until the next call, and its record until the process ends.
  const Row* (*find)(Context, Integer site, const char* key, Integer size, Integer date);
  /// Adds a key to a table, or none if the size is negative. `operate` on the `find` node turns each into its row.
  void (*queue_key)(TableView*, const char* key, Integer size, Integer date);
  void (*read_matches)(Context, Integer site, TableView* into, TableView* local, const char* key, Integer size);

  TableView* (*kept_table)(Context, Integer number);
  Integer (*search)(Context, Integer site, TableView*, Integer from, const char* key, Integer size);
};

/// One thread's state while it runs kernels.
struct KernelContext {
  NativeContext native;  ///< First, so that the context is also what a native function takes.
  const KernelServices* services = nullptr;
  const Site* sites = nullptr;
  const std::atomic<bool>* interrupted = nullptr;
  Arena::Window* scratch = nullptr;
  TableView* package = nullptr;
  TableView* result = nullptr;
  const Row* source_records = nullptr;
  const Datum* inputs = nullptr;
  std::int64_t now = 0;
  std::int64_t today = 0;
  std::int64_t tables_in_use = 0;
  std::int64_t fault_site = 0;
};

struct Kernel {
  /// False after a fault outside any record; `fault_site` and the native context's cause then tell it.
  bool (*entry)(KernelContext*) = nullptr;
  std::vector<Site> sites;
  Span span;
};

}  // namespace bwchain
