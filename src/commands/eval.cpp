#include "rcg/commands/eval.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "commands/arguments/named_file.hpp"
#include "commands/evaluation/methods.hpp"
#include "rcg/commands/cache.hpp"
#include "rcg/eval/recording.hpp"
#include "rcg/store/store.hpp"
#include "rcg/support/text.hpp"

namespace rcg::commands {
namespace {

std::vector<eval::Case> load_cases(const std::filesystem::path& file, FileSet& own_files) {
  const eval::FileReader read_own_file = [&](const std::string& path) {
    const std::optional<FileEntry> entry = own_files.find(path);
    if (!entry) throw Error(fmt::format("the case has no `files`, and the corpus here has no {}", path));
    const std::optional<std::string> bytes =
        entry->kind == EntryKind::file ? own_files.read(*entry, kLargestLoadedFile) : std::nullopt;
    if (!bytes) throw Error(fmt::format("{} is a link, a folder or too large; name a rule file itself", path));
    return *bytes;
  };
  return parse_named_file(file, [&](const std::string& text) { return eval::read_cases(text, read_own_file); });
}

std::map<std::string, std::string> options_to_save(const EvaluationRequest& request) {
  return {{"methods", join(request.methods, ",")},
          {"llm", request.llm},
          {"judge", request.judge},
          {"swap", request.swap ? "true" : "false"}};
}

void adopt_saved_options(std::map<std::string, std::string> saved, EvaluationRequest& request) {
  if (saved["methods"].empty()) {
    throw Error(
        fmt::format("{} is no saved run: use `rcg cache import` on it, and then --offline", *request.replay_from));
  }
  if (request.methods.empty()) request.methods = {saved["methods"]};
  request.llm = saved["llm"];
  request.judge = saved["judge"];
  request.swap = request.swap && saved["swap"] == "true";
  request.models.offline = true;
}

// In the order of the table, whatever the order of the flags.
std::vector<Method> chosen_methods(const EvaluationRequest& request) {
  std::vector<std::string> names;
  for (const std::string& list : request.methods) {
    for (const std::string_view name : split(list, ',')) names.push_back(ascii_lower(trim(name)));
  }
  for (const std::string& name : names) {
    if (name == "all" || contains(evaluation_methods(), name)) continue;
    throw Error(fmt::format("unknown method '{}'; choose from {} and all", name, join(evaluation_methods(), ", ")));
  }
  std::vector<Method> chosen = all_methods();
  std::erase_if(chosen, [&](const Method& method) {
    if (!names.empty()) return !contains(names, "all") && !contains(names, method.name);
    return method.needs != Method::Needs::nothing &&
           (method.needs == Method::Needs::llm ? request.llm : request.judge).empty();
  });
  for (const Method& method : chosen) {
    if (method.needs != Method::Needs::llm || !request.llm.empty()) continue;
    throw Error(fmt::format("the method {} needs a model: add --llm PROVIDER[:MODEL], or set RCG_LLM", method.name));
  }
  return chosen;
}

eval::Run run_method(const Method& method, const EvaluationContext& context, std::vector<eval::Case> cases, bool swap,
                     eval::Recording& recording) {
  recording.reset_cost();
  eval::Run run{.method = method.name, .predictions = method.predict(context, cases)};
  run.cost = recording.cost();
  if (swap) {
    for (eval::Case& sample : cases) std::swap(sample.a, sample.b);
    run.swapped = method.predict(context, cases);
  }
  run.total_cost = recording.cost();
  if (method.needs != Method::Needs::nothing) {
    run.model = providers::full_name(method.needs == Method::Needs::llm ? context.llm : context.judge);
  }
  return run;
}

}  // namespace

std::vector<std::string> evaluation_methods() {
  std::vector<std::string> names;
  for (const Method& method : all_methods()) names.emplace_back(method.name);
  return names;
}

EvaluationResult evaluate(engine::Workspace& workspace, EvaluationRequest request) {
  const std::shared_ptr<FileSet> own_files = workspace.has_work_tree()
                                                 ? workspace.repository().work_tree_files(workspace.root())
                                                 : folder_files(workspace.root_on_disk());
  eval::Evaluation evaluation{load_cases(request.cases, *own_files)};
  if (!std::ranges::all_of(evaluation.cases, &eval::Case::has_own_corpus)) workspace.guard_replies(workspace.input({}));
  eval::Recording recording(workspace.store());
  if (request.replay_from) {
    const providers::ReplyFile saved = load_replies(*request.replay_from);
    adopt_saved_options(saved.run, request);
    recording = eval::Recording(saved.replies);
  }
  const std::vector<Method> methods = chosen_methods(request);
  if (request.save_to) require_room_for_replies(*request.save_to);

  providers::Session models(request.models, recording);
  const EvaluationContext context{models, own_files, request.llm, request.judge.empty() ? "local" : request.judge};
  const auto run_all = [&] {
    evaluation.runs.clear();
    for (const Method& method : methods) {
      evaluation.runs.push_back(run_method(method, context, evaluation.cases, request.swap, recording));
    }
  };
  run_all();
  if (recording.has_mixed_versions()) {
    recording.forget();
    run_all();
  }

  if (request.save_to) {
    request.methods.clear();
    for (const Method& method : methods) request.methods.emplace_back(method.name);
    save_replies(*request.save_to, {options_to_save(request), recording.replies()});
  }
  for (auto& [model, usage] : models.usage()) usage.reused = recording.reused_of(model);
  return {std::move(evaluation), models.usage()};
}

}  // namespace rcg::commands
