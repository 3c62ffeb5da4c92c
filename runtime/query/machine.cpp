#include "runtime/query/machine.h"

#include "runtime/query/kept_tables.h"

namespace bwchain {
namespace {

constexpr std::int64_t deepest_calls = 2000;
constexpr std::ptrdiff_t most_stack = std::ptrdiff_t{4} << 20;

/// An error whose message has its place in the script already.
struct Stop : ProcessError {
  using ProcessError::ProcessError;
};

}  // namespace

std::size_t query_memory_limit() { return memory_limit(); }
std::size_t routine_memory_limit() { return std::min(std::size_t{2} << 30, query_memory_limit() / 2); }

void Warnings::add(const Warnings& later) {
  for (const std::string& text : later.first) {
    if (first.size() < most_kept) first.push_back(text);
  }
  count += later.count;
}

std::vector<std::string> Warnings::shown() const {
  std::vector<std::string> lines = first;
  if (count > first.size()) lines.push_back(fmt::format("and {} more warnings", count - first.size()));
  return lines;
}

/// The functions of `KernelServices`.
struct Services {
  using Integer = std::int64_t;

  static Machine& of(KernelContext* context) { return *static_cast<Machine*>(context); }
  static LocalTable& of(TableView* table) { return *static_cast<LocalTable*>(table); }
  static const ir::Node& node(KernelContext* context, Integer site) { return *context->sites[site].node; }
  static std::string_view text(const char* start, Integer size) { return {start, static_cast<std::size_t>(size)}; }

  static char* allocate(KernelContext* context, Integer size) {
    if (static_cast<std::size_t>(size) > max_key_size) refuse_oversized_record();
    return of(context).scratch_.allocate(size);
  }

  static void rewind(KernelContext* context, const char* mark) { of(context).scratch_.rewind(mark); }

  static void poll(KernelContext* context, Integer call_depth) {
    const Machine& machine = of(context);
    machine.evaluator_.environment.workers.stop_if_interrupted();
    if (call_depth > deepest_calls ||
        machine.stack_start_ - static_cast<const char*>(__builtin_frame_address(0)) > most_stack) {
      throw ProcessError("functions call one another more than {} deep; look for a recursion that never ends",
                         call_depth - 1);
    }
  }

  static void reject(KernelContext* context, Integer site, Integer source_record, Integer origin) {
    Machine& machine = of(context);
    machine.faults.emplace_back(source_record, static_cast<Row::Origin>(origin),
                                machine.describe(site, machine.cause_));
  }

  static void abort(KernelContext* context, Integer site, const char* start, Integer size) {
    throw Stop("{}", of(context).describe(site, text(start, size)));
  }

  static void warn(KernelContext* context, Integer site, const char* start, Integer size) {
    Warnings& warnings = of(context).warnings;
    if (warnings.count++ < Warnings::most_kept) warnings.first.push_back(of(context).describe(site, text(start, size)));
  }

  static TableView* new_table(KernelContext* context, TableView* known) {
    Machine& machine = of(context);
    if (!known) {
      if (machine.tables_in_use == std::ssize(machine.tables_)) machine.tables_.emplace_back(&machine.budget);
      known = &machine.tables_[machine.tables_in_use++];
    }
    of(known).clear();
    return known;
  }

  static char* append(TableView* table, Integer size, Integer key_size, Integer source_record, Integer mode,
                      Integer origin) {
    if (static_cast<std::size_t>(size) > max_record_size || static_cast<std::size_t>(key_size) > max_key_size)
      refuse_oversized_record();
    char* const record = of(table).arena().allocate(size);
    write_record_header(record, size, key_size);
    of(table).add({record, 0, static_cast<std::uint32_t>(source_record), static_cast<RecordMode>(mode),
                   static_cast<Row::Origin>(origin)});
    return record;
  }

  static void set_text(KernelContext* context, Integer site, TableView* table, Integer row, const char* start,
                       Integer size) {
    const ir::Node& assignment = node(context, site);
    of(table).set_text(*assignment.in[0].schema, assignment.index, row, text(start, size));
  }

  static Integer find_local(KernelContext* context, Integer site, TableView* table, const char* key, Integer size) {
    if (table == context->package) of(table).notice_changes(*node(context, site).in[0].schema);
    return of(table).find(text(key, size));
  }

  static Integer group_end(const Machine& machine, std::span<const Row> rows, Integer start) {
    const auto group = [&](const Row& row) {
      return row.origin == Row::Origin::package ? -1 : Integer{machine.groups_[row.number]};
    };
    return std::ranges::find_if(rows.begin() + start, rows.end(),
                                [&](const Row& row) { return group(row) != group(rows[start]); }) -
           rows.begin();
  }

  static bool read_piece(Machine& machine, const Access& access, std::size_t piece, LocalTable& into) {
    const ReadableTable& table = *machine.open(access).table;
    if (piece >= table.piece_count()) return false;
    into.clear();
    machine.piece_.clear();
    table.read(piece, machine.piece_, into.arena());
    into.add(machine.piece_);
    return true;
  }

  static Integer operate(KernelContext* context, Integer site, TableView* table, Integer operand) {
    Machine& machine = of(context);
    const ir::Node& operation = node(context, site);
    switch (operation.op) {
      case ir::Op::count: return static_cast<Integer>(machine.open(*operation.access).table->row_count());
      case ir::Op::read_piece: return read_piece(machine, *operation.access, operand, of(table)) ? 1 : 0;
      case ir::Op::find: machine.open(*operation.access).find_all(of(table).all()); break;
      case ir::Op::group_end: return group_end(machine, of(table).all(), operand);
      case ir::Op::remove_line: of(table).remove_line(operand); break;
      case ir::Op::insert_line: of(table).insert_last_at(operand); break;
      case ir::Op::replace_line: of(table).replace_line_by_last(operand); break;
      case ir::Op::sweep: of(table).sweep(); break;
      case ir::Op::truncate: of(table).truncate(operand); break;
      case ir::Op::sort:
        of(table).close_gap();
        of(table).sort(*operation.in[0].schema, operation.order, machine.evaluator_.environment.workers);
        break;
      case ir::Op::dedupe: of(table).dedupe(*operation.in[0].schema, operation.order); break;
      default: of(table).stable_sort_by([&](const Row& row) { return machine.groups_[row.number]; });
    }
    return 0;
  }

  static const Row* find(KernelContext* context, Integer site, const char* start, Integer size, Integer date) {
    Machine& machine = of(context);
    const Access& access = *node(context, site).access;
    const std::string_view key = text(start, size);
    Machine::Lookup& last = machine.lookups_[site % machine.lookups_.size()];
    if (last.access != &access || last.date != date || !same_key(last.key, key)) {
      last.row = machine.open(access).find(key, static_cast<std::int32_t>(date));
      last.access = &access;
      last.date = date;
      if (!same_key(last.key, key)) last.key = key;
    }
    return last.row.record ? &last.row : nullptr;
  }

  static void queue_key(TableView* table, const char* key, Integer size, Integer date) {
    if (size < 0) return of(table).add(Row{});
    char* const record = of(table).arena().allocate(record_header_size + size);
    write_record_header(record, record_header_size + size, size);
    // The key has slack behind it too, and one move of a fixed size needs no call.
    std::memcpy(record + record_header_size, key, buffer_slack / 2);
    if (static_cast<std::size_t>(size) > buffer_slack / 2) std::memcpy(record + record_header_size, key, size);
    of(table).add({.record = record, .number = static_cast<std::uint32_t>(date)});
  }

  static void read_matches(KernelContext* context, Integer site, TableView* into, TableView* local, const char* start,
                           Integer size) {
    const ir::Node& read = node(context, site);
    const std::string_view key = text(start, size);
    if (local) return of(local).copy_matches(*read.access, *read.in[1].schema, key, of(into));
    of(context).open(*read.access).copy_matches(key, of(into));
  }

  static TableView* kept_table(KernelContext* context, Integer number) { return &(*of(context).kept)[number]; }

  static Integer search(KernelContext* context, Integer site, TableView* table, Integer from, const char* key,
                        Integer size) {
    return of(table).search(node(context, site), from, text(key, size));
  }

  static constexpr KernelServices table{allocate,  rewind,       poll,       reject,     abort,   warn,
                                        new_table, append,       set_text,   find_local, operate, find,
                                        queue_key, read_matches, kept_table, search};
};

Machine::Machine(Evaluator& evaluator, std::size_t memory_limit) : budget(memory_limit), evaluator_(evaluator) {
  const KernelEnvironment& environment = evaluator.environment;
  native = {&scratch_, &cause_};
  services = &Services::table;
  interrupted = &environment.workers.interrupted();
  scratch = &scratch_.window();
  inputs = environment.inputs.data();
  now = std::to_underlying(environment.now);
  today = std::to_underlying(environment.today);
}

void Machine::run(const Kernel& kernel, LocalTable* rows, LocalTable* made) {
  sites = kernel.sites.data();
  package = rows;
  result = made;
  tables_in_use = 0;
  stack_start_ = static_cast<const char*>(__builtin_frame_address(0));
  scratch_.clear();
  // With a chunk in use, a kernel can give scratch memory back without calling here.
  scratch_.allocate(0);
  bool succeeded = false;
  try {
    succeeded = kernel.entry(this);
  } catch (const Stop&) {
    throw;
  } catch (const ProcessError& error) {
    throw Stop("{}: {}", kernel.span.place(), error.what());
  }
  if (!succeeded) throw Stop("{}", describe(fault_site, cause_));
  if (made) made->close_gap();
  if (rows) rows->close_gap();
  if (rows) rows->sweep();
}

void Machine::set_source(std::span<const Row> records, std::span<const std::uint32_t> groups) {
  source_records = records.data();
  groups_ = groups;
}

const OpenTable& Machine::open(const Access& access) {
  if (access.id >= open_tables_.size()) [[unlikely]]
    open_tables_.resize(access.id + 1);
  const OpenTable*& known = open_tables_[access.id];
  if (!known) [[unlikely]]
    known = &evaluator_.open(access);
  return *known;
}

std::string Machine::describe(std::int64_t site, std::string_view what) const {
  const Site& place = sites[site];
  return fmt::format("{}: {}{}{}", place.span.place(), place.rule, place.rule.empty() ? "" : ": ", what);
}

}  // namespace bwchain
