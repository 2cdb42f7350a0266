#include "app/hook_memo.hpp"

#include <fstream>

#include "app/project_files.hpp"
#include "rcg/store/fingerprint.hpp"
#include "rcg/support/error.hpp"

namespace rcg::app {
namespace {

// Records end in NUL: this header, the commit, then one per input with its kind as the first byte, then "end".
std::string memo_header() { return std::string("rcg hook-inputs 1 ") + store::analyser_fingerprint(); }

std::filesystem::path memo_file(const std::filesystem::path& git_dir) { return git_dir / "rcg" / "hook-inputs"; }

}  // namespace

std::optional<HookMemo> load_hook_memo(const std::filesystem::path& git_dir) {
  std::ifstream stream(memo_file(git_dir), std::ios::binary);
  HookMemo memo;
  std::string record;
  if (!std::getline(stream, record, '\0') || record != memo_header()) return std::nullopt;
  std::getline(stream, memo.commit, '\0');
  while (std::getline(stream, record, '\0')) {
    if (record == "end") return memo;
    if (record.starts_with('p')) {
      memo.inputs.paths.insert(record.substr(1));
    } else if (record.starts_with('f')) {
      memo.inputs.folders.insert(record.substr(1));
    } else if (record.starts_with('g')) {
      memo.inputs.included.globs.push_back(record.substr(1));
    } else {
      break;
    }
  }
  return std::nullopt;
}

void save_hook_memo(const std::filesystem::path& git_dir, const HookMemo& memo) {
  std::string bytes = memo_header() + '\0' + memo.commit + '\0';
  for (const std::string& path : memo.inputs.paths) bytes += 'p' + path + '\0';
  for (const std::string& folder : memo.inputs.folders) bytes += 'f' + folder + '\0';
  for (const std::string& glob : memo.inputs.included.globs) bytes += 'g' + glob + '\0';
  try {
    replace_file(memo_file(git_dir), bytes + "end");
  } catch (const Error&) {
    return;
  }
}

}  // namespace rcg::app
