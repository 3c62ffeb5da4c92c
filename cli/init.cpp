#include "cli/init.h"

#include <fmt/ranges.h>

#include "runtime/io/file.h"

namespace bwchain::cli {
namespace {

namespace fs = std::filesystem;

struct StarterFile {
  std::string_view path;
  std::string_view text;
};

constexpr StarterFile starter_files[] = {
#include "starter_files.inc"
};

void refuse_to_overwrite(const fs::path& folder) {
  std::vector<std::string_view> taken;
  for (const StarterFile& file : starter_files) {
    std::error_code error;
    if (fs::exists(fs::symlink_status(folder / file.path, error))) taken.push_back(file.path);
  }
  if (taken.empty()) return;
  throw ProcessError("{} already has {}, so nothing was written; name another folder", folder.string(),
                     fmt::join(taken, ", "));
}

/// After a failure it removes what it has written, which would stand in the way of the next try.
void write_files(const fs::path& folder) {
  std::vector<fs::path> written;
  try {
    for (const StarterFile& starter : starter_files) {
      const fs::path path = folder / starter.path;
      make_folder(path.parent_path());
      File file = File::create(path);
      written.push_back(path);
      file.append(starter.text);
    }
  } catch (const ProcessError&) {
    std::error_code ignored;
    for (const fs::path& path : written) fs::remove(path, ignored);
    throw;
  }
}

std::string shell_word(const fs::path& folder) {
  std::string text = folder.string().starts_with('-') ? "." / folder : folder;
  const auto is_plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) || std::string_view("/._-").contains(c);
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string_view(R"('\'')") : std::string_view(&c, 1);
  return quoted + "'";
}

}  // namespace

ExitStatus write_starter(const Command& command, Console& console) {
  const fs::path& folder = command.paths.front();
  refuse_to_overwrite(folder);
  write_files(folder);

  for (const StarterFile& file : starter_files) console.result(fmt::format("wrote {}", (folder / file.path).string()));
  console.result("\nNext:");
  if (!fs::equivalent(folder, ".")) console.result(fmt::format("  cd {}", shell_word(folder)));
  console.result("  bwchain run sales.chain nightly");
  console.result("  bwchain test");
  console.result("\nREADME.md goes on with a delta and a faulty record.");
  return succeeded;
}

}  // namespace bwchain::cli
