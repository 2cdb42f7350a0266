#include "commands/arguments/task_context.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "rcg/config/input.hpp"
#include "rcg/model/outside.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {

std::string plain_corpus_path(const std::string& path) {
  if (is_outside(path)) return path;
  std::string plain = std::filesystem::path(path).lexically_normal().generic_string();
  if (plain == "." || plain == "/") return "/";
  if (plain.starts_with('/') || plain == ".." || plain.starts_with("../"))
    throw Error(fmt::format("'{}' is outside the project; give a path from its root", path));
  return plain;
}

std::string resolved_path(const Corpus& corpus, const std::string& path) {
  const auto file =
      std::ranges::find_if(corpus.files, [&](const RuleFile& each) { return contains(each.aliases, path); });
  return file == corpus.files.end() ? path : file->path;
}

std::string plain_text(const std::string& given, std::string_view what) {
  try {
    return std::string(trim(config::decode_text(given)));
  } catch (const Error&) {
    throw Error(fmt::format("{} is not UTF-8 text", what));
  }
}

explain::Work work_of(const TaskContext& context, const policy::Assessment& subject) {
  explain::Work work{plain_corpus_path(context.target), plain_text(context.task, "the task"),
                     subject.policy.config.agent};
  const auto is_inside = [&](const RuleFile& file) { return file.path.starts_with(work.target + '/'); };
  if (std::ranges::any_of(subject.snapshot.corpus.files, is_inside)) work.target += '/';
  return work;
}

std::vector<Finding> findings_for_agents(const policy::Assessment& subject) {
  std::vector<Finding> findings = subject.snapshot.findings;
  for (const policy::AcceptedFinding& accepted : subject.accepted) {
    findings.push_back(accepted.finding);
    findings.back().blocking = false;
  }
  return findings;
}

}  // namespace rcg::commands
