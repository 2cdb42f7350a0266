#include "commands/review/record_files.hpp"

#include <fmt/format.h>

#include "commands/editing/project_files.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/paths.hpp"

namespace rcg::commands {
namespace {

struct RecordFile {
  std::string path;
  std::string text;
};

// The verdicts come first: if rcg is stopped halfway, no statement is marked as read without them.
std::vector<RecordFile> files_of(const config::Reviews& reviews) {
  std::vector<RecordFile> files;
  for (const config::Verdict& verdict : reviews.verdicts) files.push_back({verdict.path, config::text_of(verdict)});
  for (const config::Reading& reading : reviews.readings) files.push_back({reading.path, config::text_of(reading)});
  // One that cannot be read back would stop every later command.
  for (const RecordFile& file : files) config::parse_record(file.text, file.path);
  return files;
}

}  // namespace

void require_place_for_records(const engine::Workspace& workspace) {
  if (!workspace.has_work_tree() && workspace.personal_reviews_folder())
    throw Error("a review is recorded in the work tree, and this repository has none; `rcg diff --review` needs none");
}

std::string signature_of(const std::optional<std::string>& given, const std::string& usual) {
  constexpr std::size_t kLongestName = 100;
  const std::string name = clipped(one_line(given.value_or("")), kLongestName);
  return name.empty() ? usual : name;
}

std::vector<std::string> write_review_records(const engine::Workspace& workspace, const Records& records) {
  const std::vector<RecordFile> personal = files_of(records.personal);
  const std::vector<RecordFile> shared = files_of(records.shared);
  std::vector<std::string> written;
  for (const RecordFile& file : personal) {
    written.push_back(workspace.personal_reviews_folder().value() / name_of_file(file.path));
    replace_file(written.back(), file.text);
  }
  for (const RecordFile& file : shared) {
    write_project_file(workspace.root_on_disk(), file.path, file.text);
    written.push_back(file.path);
  }
  // rcg would never read them, and would ask the same again and again.
  if (!shared.empty() && !workspace.input({}).files->find(shared.back().path)) {
    for (const RecordFile& file : shared) remove_review_record(workspace, file.path);
    throw Error(fmt::format("git ignores {}/, so nothing was recorded. Stop ignoring it, and try again",
                            config::reviews_folder));
  }
  return written;
}

void remove_review_record(const engine::Workspace& workspace, const std::string& path) {
  std::error_code error;
  std::filesystem::remove(workspace.root_on_disk() / path, error);
  if (error) throw Error(fmt::format("cannot delete {}: {}", path, error.message()));
}

}  // namespace rcg::commands
