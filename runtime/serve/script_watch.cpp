#include "runtime/serve/script_watch.h"

#include <fstream>
#include <sstream>

#include "runtime/disk/outline.h"
#include "runtime/io/file_writers.h"
#include "stdlib/primitives/hash.h"

namespace bwchain {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using std::chrono::steady_clock;

std::uint64_t folded(std::uint64_t hash, std::string_view text) {
  return key_hash(fmt::format("{} {}", hash, key_hash(text)));
}

/// Also counts the stores that hold nothing yet, which a run of the old script could fill at any moment.
bool declares_anew(const Program& before, const Program& after) {
  std::map<std::string_view, const Object*> earlier;
  for (const Object& object : before.objects) {
    if (object.is_stored()) earlier[object.name] = &object;
  }
  return std::ranges::any_of(after.objects, [&](const Object& object) {
    const auto old = earlier.find(object.name);
    return object.is_stored() && old != earlier.end() && !Outline(*old->second).suits(Outline(object));
  });
}

}  // namespace

Edition::Edition(const fs::path& script, const SessionOptions& options) : session(script, options) {
  for (const SourceFile& file : session.program().files) {
    const bool is_built_in = file.folder().empty();
    if (is_built_in) continue;
    files_.emplace_back(file.name());
    contents_ = folded(contents_, file.text());
  }
}

std::uint64_t Edition::saved_contents() const {
  std::uint64_t hash = 0;
  for (const fs::path& file : files_) {
    std::ostringstream text;
    std::error_code absent;
    if (fs::is_regular_file(file, absent)) text << std::ifstream(file, std::ios::binary).rdbuf();
    hash = folded(hash, text.view());
  }
  return hash;
}

bool Edition::is_being_saved() const {
  return std::ranges::any_of(files_,
                             [](const fs::path& file) { return fs::exists(file) && is_being_written(file, false); });
}

std::optional<ScriptWatch::Offer> ScriptWatch::look(Edition& current) {
  const Moment now = steady_clock::now();
  if (now < next_look_) return offer_;
  next_look_ = now + 500ms;
  if (const std::uint64_t seen = current.saved_contents(); std::exchange(last_seen_, seen) != seen) {
    offer_.reset();
    next_reading_ = now;
  } else if (current.is_as_saved()) {
    if (set_problem("")) log_.note(fmt::format("{} is back to the script that is being served", script_.string()));
  } else if (offer_ && !offer_->edition->is_as_saved()) {
    offer_.reset();
  } else if (!offer_ && now >= next_reading_) {
    try {
      read(current);
    } catch (const std::exception& error) {
      refuse(error.what());
      constexpr int rests_for_each_reading = 100;
      next_reading_ += (steady_clock::now() - now) * rests_for_each_reading;
    }
  }
  return offer_;
}

void ScriptWatch::read(Edition& current) {
  if (current.is_being_saved()) return;
  const auto edition = std::make_shared<Edition>(script_, options_);
  if (edition->is_being_saved() || !edition->is_as_saved() || current.saved_contents() != last_seen_) return;
  if (edition->session.program().files.front().text().empty()) throw ProcessError("it is empty");
  const fs::path served = *current.session.folder();
  const std::optional<fs::path> named = edition->session.folder();
  if (std::error_code absent; !named || !fs::equivalent(*named, served, absent))
    throw ProcessError("it no longer names the warehouse {}; start `serve` again for another", served.string());
  offer_ = {edition, edition->session.changes_declarations() ||
                         declares_anew(current.session.program(), edition->session.program())};
}

void ScriptWatch::taken() {
  log_.note(fmt::format("{} has changed, and is taken up", script_.string()));
  if (const Diagnostics& found = offer_->edition->session.warnings(); !found.empty()) log_.note(found.render(false));
  offer_.reset();
  set_problem("");
}

void ScriptWatch::put_off() {
  constexpr std::string_view why = "it changes the declarations of stores, and waits until no run is under way";
  if (set_problem(why)) log_.note(fmt::format("{} has changed; {}", script_.string(), why));
}

void ScriptWatch::refuse(std::string_view why) {
  if (set_problem(why))
    log_.warning(fmt::format("{} has changed, but the old script is kept:\n{}", script_.string(), why));
  offer_.reset();
  // The cure may lie in a file that only the new script imports, or in the warehouse.
  next_reading_ = steady_clock::now() + 2s;
}

bool ScriptWatch::set_problem(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  return std::exchange(problem_, text) != text;
}

std::string ScriptWatch::problem() const {
  const std::scoped_lock lock(mutex_);
  return problem_;
}

}  // namespace bwchain
