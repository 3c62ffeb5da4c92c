#pragma once

#include "compiler/check/abap/facts.h"
#include "compiler/check/abap/influence.h"

namespace bwchain::abap {

/// An abstract run of one routine.
class Trace {
 public:
  /// `by_sign` gives degrees another meaning: proportional is what turns with the sign of all key figures,
  /// independent what stays as it is, and other what may do neither.
  Trace(const ir::Function& kernel, Span routine, const Outside& outside, bool by_sign);

  Fact run(const ir::Node& node);
  /// Runs `body` as if for one record after another.
  void pass(const std::function<void()>& body) { repeat(body, {}, true); }

  const Fact& operator[](std::uint32_t variable) const;
  void set(std::uint32_t variable, Fact fact);
  /// Hands the tables that live for a request on to the next routine.
  void save_kept_tables() const;
  /// Whether it has run out of steps, so that its findings are not complete.
  bool has_given_up() const { return steps_left_ == 0; }
  check::Influence other_records(Span span = {}) const;

 private:
  // trace.cpp: values and control
  Fact mixture(std::span<const ir::Node> nodes);
  Fact arithmetic(const ir::Node& node);
  Fact test(const ir::Node& node);
  Fact native(const ir::Node& node);
  Fact choice(const ir::Node& node);
  Fact attempt(const ir::Node& node);
  Fact block(const ir::Node& node);
  Fact leave(const ir::Node& node);
  void repeat(const std::function<void()>& body, const check::Influence& condition, bool is_pass, bool may_end = true);
  State after_success(const ir::Node& condition, bool holds) const;
  check::Influence control() const;

  // trace_tables.cpp
  Fact table_operation(const ir::Node& node);
  Fact keep_table(const ir::Node& node);
  Fact stored_rows(const ir::Node& node, std::span<const ir::Node> keys);
  Fact line(std::uint32_t table, const Fact& number, Span span) const;
  Fact presence_of(std::uint32_t table, Span span) const;
  void scan(const ir::Node& node, const ir::Node& body);
  void change(const ir::Node& table, const std::function<void(check::TableInfluence&)>& edit);
  void put_line(const ir::Node& node);

  const Outside& outside_;
  const Span routine_;
  const bool by_sign_;
  State state_;
  std::size_t steps_left_ = 20'000'000;

  check::Influence control_;
  struct Block {
    std::uint32_t label = 0;
    std::size_t passes = 0;  ///< Those that lie around it.
    State left_with;
    check::Influence left_if;
  };
  std::vector<Block> blocks_;
  std::size_t passes_ = 0;

  /// The last statement that has set `sy-subrc`: the states where it succeeds, and behind it.
  State on_success_;
  State behind_success_;
  /// By row variable, the table and the line that it stands for.
  std::map<std::uint32_t, std::pair<const ir::Node*, Fact>> open_lines_;
  std::map<std::uint32_t, std::size_t> kept_;
};

}  // namespace bwchain::abap
