#include "runtime/disk/follow.h"

#include <fmt/ranges.h>

#include "runtime/disk/rewrite.h"

namespace bwchain {
namespace {

using StoredField = Declaration::StoredField;

/// What the change would lose or falsify, if anything. An error stack has no rows to keep apart or totals to keep.
std::optional<std::string> loss_in(const Declaration& from, const Declaration& to, bool is_stack) {
  if (!is_stack && from.kind != to.kind) return "it has become another kind of object";
  if (!is_stack && from.delta != to.delta) return "its `delta` has changed, and with it what its records mean";
  for (const StoredField& old : from.fields) {
    if (old.name == fault_field_name && !std::ranges::contains(to.fields, old.name, &StoredField::name))
      return "`errors = keep` is gone, so its faulty records would pass for valid ones";
    if (old.hidden) continue;
    const auto now = std::ranges::find(to.fields, old.name, &StoredField::name);
    if (now == to.fields.end()) return fmt::format("the field `{}` is gone", old.name);
    if (!is_at_least_as_wide(old.type, now->type))
      return fmt::format("the field `{}` was {}, and {} is not a wider type of that kind", old.name, old.type,
                         now->type);
    if (old.is_key != now->is_key)
      return fmt::format("the field `{}` has {} the key", old.name, now->is_key ? "joined" : "left");
    if (old.aggregation != now->aggregation || old.keeps_sign != now->keeps_sign ||
        old.time_dependent != now->time_dependent) {
      return fmt::format("the field `{}` has other modifiers, which its stored values have not followed", old.name);
    }
  }
  for (const StoredField& now : to.fields) {
    if (now.is_key && !std::ranges::contains(from.fields, now.name, &StoredField::name))
      return fmt::format("the key field `{}` is new", now.name);
  }
  return std::nullopt;
}

bool holds_data(const ObjectState& state) {
  return state.last_batch > 0 || !state.subscriptions.empty() ||
         std::ranges::any_of(state.requests,
                             [](const auto& request) { return request->status != Request::Status::red; });
}

/// One object's way from the outline that it was written under to that of the script.
class Follower {
 public:
  Follower(const Object& object, const catalog::Entry& entry)
      : object_(object), then_(entry.outline), now_(object), state_(*entry.state) {
    if (!holds_data(state_)) {
      state_ = {.requests = state_.requests};
      then_ = now_;
    }
    if (const std::optional<std::string> loss = loss_in(then_.own, now_.own, false)) {
      throw ProcessError(
          "{}: the stored {} cannot follow its declaration: {}. Change it back, or give the object a new name{}",
          object.span.place(), object.name, *loss,
          object.system ? ""
                        : " and load it again; once all its requests are rolled back under the old declaration, it "
                          "follows any change");
    }
    for (const Dtp* dtp : object.incoming) match(*dtp);
  }

  ObjectState follow(SegmentSpace& space, const std::function<void(const std::string&)>& tell) {
    for (auto& request : state_.requests) requests_.push_back(&ObjectState::edit(request));
    for (const auto& [old, name] : renamed_) {
      rename(old, name);
      tell(fmt::format("the DTP {} goes on where {} has left off", name, old));
    }
    if (then_.own != now_.own) {
      rewrite_own(space);
      tell(fmt::format("{} follows its changed declaration{}", object_.name, new_fields()));
    }
    for (const auto& [name, route] : now_.dtps) {
      const auto old = then_.dtps.find(name);
      if (old == then_.dtps.end() || old->second.stack == route.stack) continue;
      const bool can_follow = !loss_in(old->second.stack, route.stack, true);
      Rewrite rewrite(old->second.stack, route.stack, space);
      for_each_state_of(name, [&](DtpState& dtp) {
        ensure(can_follow || dtp.errors.empty());
        for (Part& part : dtp.errors) rewrite.records(part.records);
      });
    }
    return std::move(state_);
  }

 private:
  bool has_stacked(const std::string& name) const {
    const auto own = state_.dtps.find(name);
    return (own != state_.dtps.end() && !own->second.errors.empty()) ||
           std::ranges::any_of(state_.requests,
                               [&](const auto& r) { return r->dtp == name && !r->dtp_before.errors.empty(); });
  }

  /// A DTP that appears as another from the same source disappears is that one under a new name.
  void match(const Dtp& dtp) {
    const Outline::Route& route = now_.dtps.at(dtp.name);
    std::string name_then = dtp.name;
    if (!then_.dtps.contains(dtp.name)) {
      const std::vector<std::string> gone = then_.dtps_missing_from(now_, route.source);
      if (gone.empty()) return;
      if (gone.size() > 1 || now_.dtps_missing_from(then_, route.source).size() > 1) {
        throw ProcessError(
            "{}: {} would load {} again, beside what {} brought, which the script no longer has. Rename one DTP at a "
            "time, "
            "or roll back the requests of {}",
            dtp.span.place(), dtp.name, route.source, fmt::join(gone, " and "), object_.name);
      }
      renamed_[name_then = gone.front()] = dtp.name;
    }
    const Outline::Route& old = then_.dtps.at(name_then);
    if (old.source != route.source) {
      throw ProcessError(
          "{}: {} has loaded {} from {}, and now reads {}. Give it a new name, or roll back its requests",
          dtp.span.place(), dtp.name, object_.name, old.source, route.source);
    }
    if (const auto loss = loss_in(old.stack, route.stack, true); loss && has_stacked(name_then)) {
      throw ProcessError("{}: the error stack of {} cannot follow the declaration of {}: {}. Change it back",
                         dtp.span.place(), dtp.name, route.source, *loss);
    }
  }

  void for_each_state_of(const std::string& name, const std::function<void(DtpState&)>& visit) {
    if (const auto own = state_.dtps.find(name); own != state_.dtps.end()) visit(own->second);
    for (Request* request : requests_) {
      if (request->dtp == name) visit(request->dtp_before);
    }
  }

  void for_each_part(const std::function<void(Part&)>& visit) {
    std::ranges::for_each(state_.compressed, visit);
    for (auto& [name, dtp] : state_.dtps) std::ranges::for_each(dtp.totals, visit);
    for (Request* request : requests_) {
      std::ranges::for_each(request->parts, visit);
      std::ranges::for_each(request->dtp_before.totals, visit);
    }
  }

  void rename(const std::string& old, const std::string& name) {
    for_each_state_of(old, [&](DtpState& dtp) {
      if (dtp.contributor.empty()) dtp.contributor = old;
    });
    for (Request* request : requests_) request->dtp = request->dtp == old ? name : request->dtp;
    state_.dtps[name] = std::move(state_.dtps.extract(old).mapped());
    then_.dtps[name] = std::move(then_.dtps.extract(old).mapped());
  }

  void rewrite_own(SegmentSpace& space) {
    Rewrite rewrite(then_.own, now_.own, space);
    rewrite.table(state_.active);
    for (auto& shared : state_.activations) {
      Activation& activation = ObjectState::edit(shared);
      rewrite.changes(activation.changes, activation.after);
      rewrite.table(activation.before);
      rewrite.table(activation.after);
    }
    for_each_part([&](Part& part) { rewrite.records(part.records); });
    for (Request* request : requests_) {
      rewrite.records(request->spared_keys);
      rewrite.records(request->window);
    }
  }

  std::string new_fields() const {
    std::vector<std::string_view> names;
    for (const StoredField& field : now_.own.fields) {
      if (!field.hidden && !std::ranges::contains(then_.own.fields, field.name, &StoredField::name))
        names.emplace_back(field.name);
    }
    return names.empty() ? ""
                         : fmt::format("; what it holds has initial values in {} until it is loaded again",
                                       fmt::join(names, ", "));
  }

  const Object& object_;
  Outline then_;
  Outline now_;
  ObjectState state_;
  std::vector<Request*> requests_;
  std::map<std::string, std::string> renamed_;
};

}  // namespace

std::vector<const Object*> changed_declarations(DiskWarehouse& warehouse, const Program& program) {
  std::vector<const Object*> changed;
  const std::unique_ptr<DiskTransaction> reading = warehouse.begin_on_disk({});
  const auto outlines = catalog::outlines(reading->snapshot(), warehouse.segments());
  for (const Object& object : program.objects) {
    const auto stored = outlines.find(object.name);
    if (!object.is_stored() || stored == outlines.end() || stored->second.suits(Outline(object))) continue;
    [[maybe_unused]] const Follower refuses_a_loss(object, reading->entry(object.name));
    changed.push_back(&object);
  }
  return changed;
}

void follow_declarations(DiskWarehouse& warehouse, const Program& program, const Warehouse::Waiting& waiting,
                         const std::function<void(const std::string&)>& tell) {
  const std::vector<const Object*> changed = changed_declarations(warehouse, program);
  if (changed.empty()) return;
  const std::unique_ptr<DiskTransaction> transaction = warehouse.begin_on_disk(changed, waiting);
  std::vector<std::string> news;
  for (const Object* object : changed) {
    Follower follower(*object, transaction->entry(object->name));
    transaction->put(*object, follower.follow(*transaction, [&](const std::string& line) { news.push_back(line); }));
  }
  transaction->commit();
  std::ranges::for_each(news, tell);
}

void follow_declarations(Warehouse& in_memory, Outlines& outlines, const Program& program,
                         const std::function<void(const std::string&)>& tell) {
  std::vector<const Object*> stored;
  for (const Object& object : program.objects) {
    if (object.is_stored()) stored.push_back(&object);
  }
  const std::unique_ptr<Transaction> transaction = in_memory.begin(stored, {});
  Outlines followed = outlines;
  std::vector<std::string> news;
  for (const Object* object : stored) {
    const Outline now(*object);
    const StatePtr state = transaction->get(*object);
    Outline& outline = followed.try_emplace(object->name, now).first->second;
    std::erase_if(outline.dtps, [&](const auto& dtp) { return !state->dtps.contains(dtp.first); });
    if (!outline.suits(now)) {
      Follower follower(*object, {0, outline, state});
      transaction->put(*object, follower.follow(*transaction, [&](const std::string& line) { news.push_back(line); }));
    }
    outline.take_on(now);
  }
  transaction->commit();
  outlines = std::move(followed);
  std::ranges::for_each(news, tell);
}

}  // namespace bwchain
