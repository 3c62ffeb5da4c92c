#include "compiler/check/datasources.h"

#include "compiler/check/endpoints.h"
#include "compiler/check/expressions.h"
#include "compiler/check/extractors.h"
#include "compiler/check/fields.h"
#include "compiler/check/names.h"
#include "compiler/check/options.h"
#include "compiler/check/tables.h"
#include "compiler/program/modes.h"
#include "compiler/source/characters.h"

namespace bwchain::check {
namespace {

using Format = Endpoint::Format;

const std::map<std::string_view, DeltaKind> delta_kinds{{"full", DeltaKind::full},
                                                        {"new", DeltaKind::only_new},
                                                        {"abr", DeltaKind::abr},
                                                        {"aim", DeltaKind::aim},
                                                        {"add", DeltaKind::add}};

class DataSourceCheck {
 public:
  DataSourceCheck(Script& script, Object& source, const ast::Declaration& syntax)
      : script_(script),
        source_(source),
        fields_pass_(passes([&] { fields_ = check_fields(script, syntax.fields, FieldOwner::datasource); })),
        settings_(settings_of(script, syntax, datasource_settings)),
        scope_(script, script.new_function("from", syntax.span)) {}

  void run() {
    const ast::Expression* from = settings_.find("from");
    if (!from) {
      throw Refusal(script_.report(source_.span, mistakes::bad_setting, "from", "is missing")
                        .cure("add `from = csv(\"file.csv\")`, or `from = push()` to fill it with `insert`"));
    }
    if (from->kind == ast::Expression::Kind::member) return replicate(*from);
    source_.endpoint = check_endpoint(scope_, *from, false);
    if (!fields_pass_) throw Refusal();
    source_.delta = delta_kinds.at(settings_.word("delta"));
    source_.delta_is_declared = settings_.find("delta") != nullptr;

    const std::string_view modes = settings_.word("modes");
    if (modes == "odp") expect_odp_modes();
    if (modes == "datasphere") expect_datasphere_modes();
    if (settings_.word("errors") == "keep")
      fields_.push_back({.name = std::string(fault_field_name), .type = string_type, .hidden = true});
    lay_out(script_, source_, fields_);

    if (source_.endpoint.format == Format::database) check_generic_delta(*from);
    find_mode_field();
    find_order();
  }

 private:
  [[noreturn]] void refuse_setting(std::string_view name, std::string_view why) {
    script_.refuse(settings_.find(name)->span, mistakes::bad_setting, name, why);
  }

  void replicate(const ast::Expression& from) {
    const Object& extractor = object_named(script_, from);
    if (extractor.kind != ObjectKind::extractor || extractor.system->original) {
      script_.refuse(from.span, mistakes::wrong_object, "`from`", "an extractor of a source system", from.span.text(),
                     extractor.kind == ObjectKind::extractor ? "a mirror's" : describe(extractor));
    }
    if (!fields_pass_) throw Refusal();
    if (!fields_.empty())
      script_.refuse(fields_.front().span, mistakes::bad_fields, source_.name, "takes its fields from its extractor");
    for (const std::string_view name : {"delta", "modes", "errors"}) {
      if (settings_.find(name)) refuse_setting(name, "is not for a DataSource on an extractor, which settles it");
    }
    source_.endpoint = {Format::extractor, from.span};
    source_.extractor = &extractor;
    source_.delta = extractor.delta;
    source_.delta_is_declared = true;
    lay_out(script_, source_, extractor.schema.fields());
    find_mode_field();
    find_order();
    add_subscriber_tables(script_, source_);
  }

  /// The field that reads a column, which is added if the script has none.
  std::size_t field_for(std::string_view column, Field added) {
    const auto reads_it = [&](const Field& f) { return lower_case(f.column.empty() ? f.name : f.column) == column; };
    const std::size_t index = std::ranges::find_if(fields_, reads_it) - fields_.begin();
    added.name = column;
    if (index == fields_.size()) fields_.push_back(added);
    const Field& field = fields_[index];
    if (field.is_key() ||
        (added.type.is_text() ? !field.type.is_text() : !field.type.is_number() || field.type == float_type)) {
      script_.refuse(field.span, mistakes::bad_fields, field.name,
                     fmt::format("spells the record mode, so it is {} outside the key", added.type));
    }
    return index;
  }

  void expect_modes(ModeSpelling spelling, std::string_view column, std::string_view letters) {
    if (source_.endpoint.format == Format::warehouse) refuse_setting("modes", "is not for a warehouse, which has BW's");
    if (!source_.delta_is_declared) refuse_setting("modes", "needs a `delta`, such as `aim` or `abr`");
    source_.modes = spelling;
    mode_index_ = field_for(column, {.type = Type::chars(1)});
    fields_[*mode_index_].letters = letters;
  }

  void expect_odp_modes() {
    expect_modes(ModeSpelling::odp, odp_mode_column, odp_letters);
    const bool needs_counter = source_.delta == DeltaKind::abr || source_.delta == DeltaKind::add;
    counter_index_ = field_for(odp_counter_column, {.type = int_type, .optional = !needs_counter});
  }

  void expect_datasphere_modes() {
    expect_modes(ModeSpelling::datasphere, datasphere_mode_column, datasphere_letters);
    if (source_.delta == DeltaKind::abr || source_.delta == DeltaKind::add)
      refuse_setting("delta", "is `aim` for Datasphere, which sends after images and deletes");
  }

  void check_generic_delta(const ast::Expression& from) {
    const ast::Expression* field = argument_of(from, "delta_field");
    const ast::Expression* safety = argument_of(from, "safety");
    if (!field) {
      if (safety) script_.refuse(safety->span, mistakes::bad_setting, "safety", "needs a `delta_field:`");
      if (source_.delta != DeltaKind::full)
        refuse_setting("delta", "needs a `delta_field:` to tell which rows are new");
      return;
    }
    if (!source_.delta_is_declared) source_.delta = DeltaKind::aim;
    if (source_.delta == DeltaKind::full) refuse_setting("delta", "cannot be `full` beside a `delta_field:`");
    source_.delta_is_declared = true;
    check_delta_field(scope_, source_, *field, safety);
  }

  void find_order() {
    if (const ast::Expression* list = settings_.find("order_by"))
      source_.order_by = listed_fields(script_, source_, *list);
  }

  void find_mode_field() {
    if (mode_index_) source_.mode_field = &source_.schema[*mode_index_];
    if (counter_index_) source_.counter_field = &source_.schema[*counter_index_];
    for (const Field& field : source_.schema.fields()) {
      if (field.type != record_mode_type) continue;
      if (source_.mode_field || field.is_key()) {
        script_.refuse(field.span, mistakes::bad_fields, source_.name,
                       "can have only one record mode field, outside its key");
      }
      source_.mode_field = &field;
    }
    if (source_.delta != DeltaKind::abr || source_.mode_field || source_.endpoint.format == Format::warehouse) return;
    script_.report(settings_.find("delta")->span, mistakes::abr_without_mode, source_.name)
        .note(
            "An amount changes from 10 to 15, and the source sends -10 as the before image and 15 as the after image.\n"
            "A deletion sends only -15, which would be taken for the new amount.")
        .cure("declare the column that marks them, such as `rocancel: recordmode`");
  }

  Script& script_;
  Object& source_;
  std::vector<Field> fields_;
  const bool fields_pass_;
  const Options settings_;
  const Scope scope_;
  std::optional<std::size_t> mode_index_;
  std::optional<std::size_t> counter_index_;
};

}  // namespace

void check_delta_field(const Scope& scope, Object& source, const ast::Expression& name, const ast::Expression* safety) {
  const Field& field = field_named(scope.script, source.schema, source.name, lower_case(name.text), name.span);
  const bool is_time = field.type == date_type || field.type == timestamp_type;
  if (!is_time && (!field.type.is_numeric() || field.type == float_type)) {
    scope.script.refuse(name.span, mistakes::wrong_type, "a counter, date or timestamp for the delta", field.type);
  }
  source.delta_field = &field;
  if (safety) source.endpoint.arguments["safety"] = &value_kernel(scope, *safety, is_time ? string_type : int_type);
}

void check_datasource(Script& script, Object& object, const ast::Declaration& syntax) {
  DataSourceCheck(script, object, syntax).run();
}

}  // namespace bwchain::check
