#pragma once

#include "compiler/check/abap/files.h"

namespace bwchain::abap {

/// What BW puts around a routine of any kind: its ready-made names, MONITOR and the CX_RSROUT exceptions.
class Frame {
 public:
  enum class Ending : std::uint8_t { returned, skip_value, skip_record, abort };

  Frame(Lowering& lowering, Globals& globals, const Routine& routine, bool keeps_globals);

  /// These declare the name when the routine first uses it, unless that has declared it itself.
  void offer(const std::string& name, std::function<void(const Term& name)> declare);
  void offer_data(const std::string& name, std::function<Data()> data);
  void offer_type(const std::string& name, std::function<const DataType*()> type);
  void offer_variable(const std::string& name, Scalar scalar);
  /// `_ty_s_sc_1`, `_ty_t_tg_1` and their kin, with `side` being "sc" or "tg".
  void offer_types(std::string_view side, const Object& object);

  void allow(Ending ending) { allowed_.insert(ending); }
  void run();
  Node has_ended(Ending ending) const;
  /// Of a variable that has been offered; 0 unless the routine uses it.
  Node number_in(const std::string& name);

  /// Calls `tell` for each line of MONITOR, with its text and whether it is an error.
  void for_each_message(const std::function<void(const Data& line, const Node& text, const Node& is_error)>& tell);
  /// Ends the process if the routine has asked for that, with its last message.
  void abort_if_asked();

 private:
  void take_up(const std::string& name);

  Lowering& lowering_;
  Globals& globals_;
  const Routine& routine_;
  bool keeps_globals_;
  std::map<std::string, std::function<void(const Term&)>> offers_;
  std::map<std::string, Data> taken_up_;
  std::set<Ending> allowed_{Ending::abort};
  std::set<Ending> raised_;
  Node ending_;
};

/// Runs `pass` on a fresh lowering until the hindsight stays as it is.
Node lower_with_hindsight(Scope& scope, const std::function<Node(Lowering&)>& pass);

}  // namespace bwchain::abap
