#include "compiler/check/delta_safety.h"

#include <algorithm>
#include <functional>

#include "compiler/check/flow.h"
#include "compiler/check/overlap.h"

namespace bwchain::check {
namespace {

template <typename Test>
const Cause* cause_where(const Influence& influence, const Test& test) {
  const auto found = std::ranges::find_if(influence.causes, test);
  return found == influence.causes.end() ? nullptr : &*found;
}

/// The checks on one flow. The first that fails ends them, so that one mistake gives one message.
class FlowCheck {
 public:
  FlowCheck(Script& script, const Flow& flow)
      : script_(script),
        flow_(flow),
        dtp_(flow.dtp),
        source_(dtp_.source->name),
        target_(dtp_.target->name),
        keys_(flow.written(&Field::is_key)),
        combined_(flow.written(&Field::is_combined)) {}

  void run() {
    if (flow_.sends.before_images) routines_are_reversible();
    if (flow_.sends.after_images_only) {
      selection_follows_key();
      deletions_get_through();
    }
    if (dtp_.target->is_log()) return;
    kind_suits_target();
    if (flow_.sends.differences) results_are_proportional();
    if (flow_.sends.before_images || flow_.sends.differences) records_stand_alone();
    if (flow_.sends.before_images) {
      fields_are_reversible();
      signs_decide_nothing();
      reversals_are_repeatable();
      key_is_whole();
    }
    if (dtp_.target->snapshot && dtp_.has_complete_loads) snapshot_knows_its_selection();
  }

 private:
  std::string full_dtp_cure() const {
    return fmt::format("recompute it each time: `dtp NAME: {} -> {} {{ mode = full }}`", source_, target_);
  }
  std::string stable_cure(const std::string& name) const {
    return fmt::format("if `{0}` never changes for a record, say so in the transformation: `assume stable {0}`", name);
  }

  void kind_suits_target() {
    if (dtp_.accumulates && flow_.sends.after_images_only) {
      throw Refusal(
          script_.report(dtp_.span, mistakes::after_images_summed, source_, target_)
              .note("A record arrives with 10, then again with 15. Nothing takes the 10 back, so the total is 25, not "
                    "15.")
              .cure("load it into a DataStore that overwrites, and sum that: its change log has before images"));
    }
    if (dtp_.accumulates && flow_.sends.undeclared) {
      throw Refusal(script_.report(dtp_.span, mistakes::undeclared_full_summed, source_, target_)
                        .note("Monday's file has 10 and Tuesday's has 15. If each is the whole state the total is 15;\n"
                              "if each has only new records it is 25.")
                        .cure("write `delta = full` or `delta = new` in the DataSource"));
    }
    if (flow_.sends.unordered && dtp_.overwrites) {
      throw Refusal(script_.report(dtp_.span, mistakes::unordered_overwrite, source_, target_)
                        .note("An amount changes to 15 and then to 20. The second change arrives first, so 15 stays.")
                        .cure("give the extractor `update = queued`")
                        .cure(fmt::format("make `{}` a cube, or give it only key fields and sums", target_)));
    }
    if (!flow_.sends.differences) return;
    for (const Field* field : flow_.written([](const Field& f) { return !f.is_key() && !f.is_combined(); })) {
      if (!cause_where(flow_.of(*field), std::bind_front(&Flow::is_key_figure, &flow_))) continue;
      throw Refusal(script_.report(dtp_.span, mistakes::differences_overwrite, source_, field->name)
                        .note("10 arrives, then a difference of -3. The field is left at -3, not 7.")
                        .cure(fmt::format("mark `{}` as `sum` in `{}`", field->name, target_)));
    }
  }

  void results_are_proportional() {
    const auto refuse = [&](const std::string& problem, std::string_view history) {
      Diagnostic& diagnostic =
          script_.report(dtp_.span, mistakes::disproportionate, source_, problem).note(std::string(history));
      throw Refusal(diagnostic.cure(dtp_.source->kind == ObjectKind::cube
                                        ? full_dtp_cure()
                                        : "sum the differences in a DataStore first, and work on from its totals"));
    };
    constexpr std::string_view split =
        "An amount of 15 arrives as 10 and then 5. Each part is judged on its own, and the whole never is.";
    const auto is_figure = std::bind_front(&Flow::is_key_figure, &flow_);
    if (const Cause* figure = cause_where(flow_.result.presence, is_figure))
      refuse(fmt::format("a condition reads `{}`", figure->name), split);
    for (const Field* key : keys_) {
      if (const Cause* figure = cause_where(flow_.of(*key), is_figure))
        refuse(fmt::format("the key `{}` reads `{}`", key->name, figure->name), split);
    }
    for (const Field* field : combined_) {
      const Influence& value = flow_.of(*field);
      const bool is_sum = field->aggregation == Aggregation::sum;
      const bool reads_extreme = cause_where(value, [&](const Cause& cause) {
        return cause.kind == Cause::Kind::field && dtp_.source->schema.find(cause.name)->is_combined() &&
               !is_figure(cause);
      });
      if (is_sum && (reads_extreme || (value.degree != Degree::zero && value.degree != Degree::proportional))) {
        refuse(fmt::format("the sum `{}` is not proportional to them", field->name),
               "An amount of 15 arrives as 10 and then 5. The rule runs twice, where a full load would run it once, on "
               "15.");
      }
      const auto takes_loads_back = [&] {
        return std::ranges::any_of(dtp_.source->incoming, &Dtp::has_complete_loads);
      };
      if (!is_sum && (cause_where(value, is_figure) || takes_loads_back()))
        refuse(fmt::format("`{}` is a minimum or maximum of them", field->name), split);
    }
  }

  void routines_are_reversible() {
    bool has_abap = false;
    for (const Transformation* step : dtp_.path) {
      for (const Transformation::Stage& stage : step->stages) {
        has_abap |= stage.abap.has_value();
        ir::walk(stage.kernel->body, [&](const ir::Node& node) { node_is_reversible(node); });
      }
    }
    // As DELETE ADJACENT DUPLICATES does.
    const Cause* const others = cause_where(
        flow_.result.presence, [&](const Cause& c) { return c.kind == Cause::Kind::package && !flow_.is_stable(c); });
    if (!has_abap || !others || dtp_.accumulates) return;
    throw Refusal(
        script_
            .report(others->span, mistakes::irreversible_routine,
                    "other records of the package decide whether a record is kept", source_)
            .note(
                "A record changes from 10 to 15. Its before image is kept and its after image dropped, so it is lost.")
            .cure(full_dtp_cure())
            .cure("if a record gets the same answer in any package, say so in the transformation: `assume stable "
                  "package`"));
  }

  void signs_decide_nothing() {
    const auto check = [&](const Influence& influence, const std::string& decided) {
      const Cause* const sign =
          cause_where(influence, [&](const Cause& c) { return c.kind == Cause::Kind::sign && !flow_.is_stable(c); });
      if (!sign) return;
      throw Refusal(
          script_.report(sign->span, mistakes::sign_dependent, source_, decided)
              .note("A record of 10 is loaded, and later deleted. The routine then sees -10, and unless it answers "
                    "with the\n"
                    "same key and the negated amounts, what the record has posted stays.")
              .cure("treat the lines with RECORDMODE X or R as the opposite of the others")
              .cure("work it out in a DataStore before, which keeps the answer")
              .cure("if a reversal does get the opposite answer, say so in the transformation: `assume stable sign`"));
    };
    check(flow_.result.presence, "whether a record is kept");
    check_postings(check);
  }

  /// The runtime puts a dropped `D` record back, but cannot give it the key that the routine would have.
  void deletions_get_through() {
    for (const Transformation* step : dtp_.path) {
      for (const Transformation::Stage& stage : step->stages) {
        if (!stage.abap || !stage.abap->drops_by_values || !stage.abap->makes_keys || stage.abap->sets_modes) continue;
        throw Refusal(script_.report(stage.kernel->span, mistakes::dropped_deletions, source_)
                          .note("A record is loaded, and later deleted. Only its key arrives, so the routine drops it, "
                                "and the row stays.")
                          .cure("drop the records in a start routine, or with the DTP's filter")
                          .cure("let the lines with RECORDMODE D through, and give them that mode in the result"));
      }
    }
  }

  void node_is_reversible(const ir::Node& node) {
    if (node.op == ir::Op::append && node.index != static_cast<std::uint32_t>(Row::Origin::record)) {
      throw Refusal(script_
                        .report(node.span, mistakes::irreversible_routine,
                                "this row is made for a whole package or group", source_)
                        .note("A record of 10 is loaded and later changes to 15. The second package holds its before "
                              "and its after\n"
                              "image, but the one row made of them can only be an after image: 10 is never taken back.")
                        .cure("`emit` inside `for row in package`, and let the target add up")
                        .cure(full_dtp_cure()));
    }
    if (node.op == ir::Op::dedupe && ir::is_variable(node.in[0], ir::package_variable)) {
      throw Refusal(script_
                        .report(node.span, mistakes::irreversible_routine,
                                "`dedupe` keeps one image of a record and drops the other", source_)
                        .note("A record changes from 10 to 15. Its before image is kept and its after image dropped, "
                              "so it is lost.")
                        .cure(full_dtp_cure()));
    }
  }

  void fields_are_reversible() {
    for (const Field* field : combined_) {
      const bool is_sum = field->aggregation == Aggregation::sum;
      if (is_sum && field->type != float_type) continue;
      throw Refusal(
          script_
              .report(dtp_.span, mistakes::irreversible_field, field->name,
                      is_sum ? "a sum of floats" : "a minimum or maximum")
              .note(is_sum
                        ? "0.1 and 0.2 are added, and both are taken back. What remains is 0.00000000000000003, not 0."
                        : "Records of 10 and 15 give a maximum of 15. The second is deleted, and nothing remembers the "
                          "10.")
              .cure(is_sum ? "make it a dec" : full_dtp_cure()));
    }
    for (const Field* key : keys_) {
      const std::optional<std::uint32_t> copied = flow_.of(*key).copy_of;
      if (!copied || !dtp_.source->package[*copied].is_negated_in_reversals()) continue;
      const std::string& figure = dtp_.source->package[*copied].name;
      throw Refusal(script_.report(dtp_.span, mistakes::key_figure_in_key, key->name, figure)
                        .note("A record with 7 there is deleted. If its source sends 7 and not -7, the row with the "
                              "key -7 is looked for.")
                        .cure(fmt::format("mark `{}` as `key` in `{}`, or make it a numc", figure, source_)));
    }
  }

  /// Applies `check` to all that decides where a record is posted, and with how much.
  void check_postings(const std::function<void(const Influence&, const std::string&)>& check) const {
    if (dtp_.accumulates) check(flow_.result.presence, "whether a record reaches a sum");
    for (const Field* key : keys_) check(flow_.of(*key), fmt::format("the key `{}`", key->name));
    for (const Field* field : combined_) check(flow_.of(*field), fmt::format("the sum `{}`", field->name));
  }

  void records_stand_alone() {
    check_postings([&](const Influence& influence, const std::string& decided) {
      const Cause* cause =
          cause_where(influence, [&](const Cause& c) { return c.kind == Cause::Kind::package && !flow_.is_stable(c); });
      if (!cause) return;
      throw Refusal(
          script_.report(cause->span, mistakes::package_dependent, decided, source_)
              .note("Records of 10 and 20 are loaded together. Then the first changes and arrives without the second,\n"
                    "so the routine gives it another answer than a full load would.")
              .cure("work from the row alone, with variables and tables declared inside the loop")
              .cure(full_dtp_cure())
              .cure("if a record gets the same answer in any package, say so in the transformation: `assume stable "
                    "package`"));
    });
  }

  void reversals_are_repeatable() {
    const auto check = [&](const Influence& influence, const std::string& decided) {
      const Cause* cause =
          cause_where(influence, [&](const Cause& c) { return c.kind != Cause::Kind::field && !flow_.is_stable(c); });
      if (!cause) return;
      const bool is_clock = cause->kind == Cause::Kind::clock;
      Diagnostic& diagnostic =
          script_.report(cause->span.file ? cause->span : dtp_.span, mistakes::unstable_reversal,
                         is_clock ? "the date of the run" : fmt::format("a lookup in `{}`", cause->name), decided);
      diagnostic.note(
          fmt::format("A record is posted on Monday. {} On Wednesday the record is deleted, and its\n"
                      "reversal gets Wednesday's answer: Monday's posting stays.",
                      is_clock ? "A day passes." : fmt::format("On Tuesday `{}` changes.", cause->name)));
      throw Refusal(
          diagnostic
              .cure(
                  "work it out in a DataStore before, which keeps the answer, or in the `select` that reads the result")
              .cure(is_clock
                        ? "if the answer is the same on any day, say so in the transformation: `assume stable today`"
                        : stable_cure(cause->name)));
    };
    check_postings(check);
  }

  void selection_follows_key() {
    const auto check = [&](const Influence& influence, const std::string& reader) {
      const Cause* field = cause_where(influence, std::bind_front(&Flow::may_change, &flow_));
      if (!field) return;
      throw Refusal(
          script_.report(dtp_.span, mistakes::after_images_selected, source_, reader, field->name)
              .note(fmt::format(
                  "A record is loaded. Then its `{}` changes, and the new image is dropped or goes to another row.\n"
                  "No before image comes, so the old row stays for ever.",
                  field->name))
              .cure("load it unfiltered into a DataStore first: its change log has before images")
              .cure(stable_cure(field->name)));
    };
    check(flow_.filter, "the filter");
    check(flow_.result.presence, "a routine that drops records");
    if (dtp_.target->is_log()) return;
    for (const Field* key : keys_) check(flow_.of(*key), fmt::format("the rule for the key `{}`", key->name));
  }

  void key_is_whole() {
    if (dtp_.accumulates) return;
    for (const std::uint32_t index : dtp_.path.front()->source_key) {
      const Cause part{Cause::Kind::field, dtp_.source->schema[index].name};
      if (flow_.is_stable(part) ||
          std::ranges::any_of(keys_, [&](const Field* key) { return flow_.of(*key).causes.contains(part); }))
        continue;
      throw Refusal(
          script_.report(dtp_.span, mistakes::coarser_key, target_, part.name, source_)
              .note(fmt::format(
                  "Two records that differ in `{}` write the same row. One is deleted, and the row goes with it,\n"
                  "although the other is still there.",
                  part.name))
              .cure(fmt::format("add it to the key of `{}`, or mark the key figures there as `sum`", target_))
              .cure(fmt::format(
                  "if only one record ever writes each row, say so in the transformation: `assume stable {}`",
                  part.name)));
    }
  }

  void snapshot_knows_its_selection() {
    const Cause* unknown = cause_where(flow_.filter, [&](const Cause& cause) {
      const auto copies_it = [&](const auto& copy) { return dtp_.source->package[copy.second].name == cause.name; };
      return cause.kind == Cause::Kind::field && std::ranges::none_of(dtp_.copies, copies_it);
    });
    if (!unknown) return;
    throw Refusal(script_.report(dtp_.span, mistakes::bad_snapshot, dtp_.name, unknown->name, target_)
                      .note("A complete load removes the keys that it lacks within its selection, so a row must show "
                            "whether it lies in that.")
                      .cure("copy the field, or drop the records in a start routine instead"));
  }

  Script& script_;
  const Flow& flow_;
  const Dtp& dtp_;
  const std::string& source_;
  const std::string& target_;
  std::vector<const Field*> keys_;
  std::vector<const Field*> combined_;
};

void check_totals_have_one_owner(Script& script, const Flow& first, const Flow& second) {
  const Dtp& a = first.dtp;
  const Dtp& b = second.dtp;
  const std::vector<const Field*> theirs = second.written(&Field::is_combined);
  const bool share_a_total = std::ranges::any_of(first.written(&Field::is_combined),
                                                 [&](const Field* f) { return std::ranges::contains(theirs, f); });
  const int complete = (a.has_complete_loads ? 1 : 0) + (b.has_complete_loads ? 1 : 0);
  if (complete + (share_a_total ? 1 : 0) < 2) return;
  throw Refusal(script.report(b.span, mistakes::several_complete_loads, a.name, b.name, a.target->name)
                    .note("One brings 10 for a key and the other 5. Whichever complete load comes last leaves its own "
                          "total, not 15.")
                    .cure("make the target a cube, which remembers what each DTP has brought"));
}

/// For two DTPs with the same source and target.
void check_pair(Script& script, const Flow& first, const Flow& second, Dtp& a, Dtp& b) {
  const bool must_be_disjoint = a.accumulates || (!a.full && !b.full);
  if (!must_be_disjoint) return;
  if (const std::optional<std::string> record = record_passing_both(script, a, b)) {
    throw Refusal(script.report(b.span, mistakes::overlapping_filters, a.name, b.name, a.target->name)
                      .note(fmt::format("Both take {}, so it is written twice.", *record), a.span)
                      .cure("give them filters that exclude each other"));
  }
  a.rivals.push_back(&b);
  b.rivals.push_back(&a);
  if (a.accumulates || first.sends.each_record_once) return;
  for (const Flow* flow : {&first, &second}) {
    const Cause* field = cause_where(flow->filter, std::bind_front(&Flow::may_change, flow));
    if (!field) continue;
    throw Refusal(
        script.report(b.span, mistakes::split_outside_key, a.name, b.name, a.target->name, field->name)
            .note(fmt::format("A record's `{}` changes, so one DTP takes its old image and the other its new one.\n"
                              "If they run in the wrong order, the old one has the last word.",
                              field->name))
            .cure("use one DTP, or split on a key field")
            .cure(fmt::format("if it never changes for a record, say so in the transformation: `assume stable {}`",
                              field->name)));
  }
}

}  // namespace

void check_delta_safety(Script& script, const std::vector<Dtp*>& dtps) {
  const Relays relays(dtps);
  std::deque<Flow> flows;
  for (Dtp* dtp : dtps) record_findings(flows.emplace_back(*dtp, relays), *dtp);
  std::map<Route, std::vector<std::size_t>> by_route;
  // The flows that add to the totals of a DataStore, and those among them that have complete loads.
  std::map<const Object*, std::vector<const Flow*>> summing;
  std::map<const Object*, std::vector<const Flow*>> replacing;
  std::set<const Transformation*> refused;
  for (std::size_t i = 0; i < dtps.size(); ++i) {
    Dtp& dtp = *dtps[i];
    const bool sums = dtp.target->kind == ObjectKind::datastore && dtp.accumulates;
    std::vector<std::size_t>& alongside = by_route[{dtp.source, dtp.target}];
    const bool is_safe = refused.contains(&dtp.last_step()) || passes([&] {
                           FlowCheck(script, flows[i]).run();
                           if (sums) {
                             for (const Flow* earlier : (dtp.has_complete_loads ? summing : replacing)[dtp.target])
                               check_totals_have_one_owner(script, *earlier, flows[i]);
                           }
                           for (const std::size_t earlier : alongside)
                             check_pair(script, flows[earlier], flows[i], *dtps[earlier], dtp);
                         });
    alongside.push_back(i);
    if (sums) summing[dtp.target].push_back(&flows[i]);
    if (sums && dtp.has_complete_loads) replacing[dtp.target].push_back(&flows[i]);
    if (!is_safe) refused.insert(&dtp.last_step());
  }
}

}  // namespace bwchain::check
