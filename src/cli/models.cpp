#include <fmt/format.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/output.hpp"
#include "cli/progress_meter.hpp"
#include "rcg/providers/local.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/escape.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

struct ModelsOptions : CommonOptions {
  std::string action;
  std::vector<std::string> names;
  bool progress = false;
};

std::string megabytes(std::uint64_t bytes) { return fmt::format("{:.1f} MB", static_cast<double>(bytes) / 1e6); }

std::string download_bar(std::string_view file, std::uint64_t done, std::uint64_t total) {
  constexpr std::uint64_t kWidth = 24;
  return fmt::format("{} [{:<{}}] {} of {}", file, std::string(done * kWidth / total, '#'), kWidth, megabytes(done),
                     megabytes(total));
}

std::vector<providers::Pull> pull_each(const ModelsOptions& options) {
  ProgressMeter meter(options.progress);
  std::vector<providers::Pull> pulls;
  for (const std::string& name : options.names.empty() ? providers::default_local_models() : options.names) {
    pulls.push_back(providers::pull_model(name, [&](std::string_view file, std::uint64_t done, std::uint64_t total) {
      meter.show(download_bar(file, done, total), done == total);
    }));
  }
  return pulls;
}

std::string models_text(const std::vector<providers::Pull>& pulls, bool pulled) {
  if (pulls.empty()) return "no models; `rcg models pull` downloads the default ones\n";
  std::string text;
  for (const auto& [model, downloaded] : pulls) {
    const std::string outcome = downloaded > 0 ? "downloaded and verified" : "up to date and verified";
    text += printable(fmt::format("local:{}  {:.10}  {}  {}", model.name, model.revision, megabytes(model.bytes),
                                  pulled ? outcome : model.folder.string()));
    text += '\n';
  }
  return text;
}

std::string models_json(const std::vector<providers::Pull>& pulls, bool pulled, bool can_run) {
  using Json = nlohmann::ordered_json;
  Json models = Json::array();
  for (const auto& [model, downloaded] : pulls) {
    models.push_back({{"name", model.name},
                      {"revision", model.revision},
                      {"bytes", model.bytes},
                      {"folder", model.folder.string()}});
    if (pulled) models.back()["bytes_downloaded"] = downloaded;
  }
  const Json answer{{"schema", 1}, {"runtime", can_run}, {"models", std::move(models)}};
  return answer.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

Action define_models(Arguments& arguments) {
  const auto options = std::make_shared<ModelsOptions>();
  arguments.choice("ACTION", options->action, {"pull", "list"}, "Download and verify models, or list those downloaded");
  arguments.list("NAME", options->names,
                 "pull: OWNER/NAME[@REVISION] on Hugging Face (default: the embedder and judge of --semantic)");
  options->declare_format(arguments, Formats::text_and_json);
  arguments.flag("--progress", options->progress, "Show progress even if stderr is not a terminal");
  arguments.examples("  rcg models pull\n  rcg models pull sentence-transformers/all-MiniLM-L6-v2\n  rcg models list");
  return [options] {
    if (options->action.empty()) throw Error("say what to do: `rcg models pull` or `list`");
    const bool pulling = options->action == "pull";
    if (!pulling && !options->names.empty()) throw Error("`rcg models list` takes no name");
    const std::string problem = providers::local_runtime_problem();
    if (!problem.empty()) print_message("warning", problem);
    std::vector<providers::Pull> pulls;
    if (pulling) {
      pulls = pull_each(*options);
    } else {
      for (providers::PulledModel& model : providers::pulled_models()) pulls.push_back({std::move(model)});
    }
    print_result(options->format == "json" ? models_json(pulls, pulling, problem.empty())
                                           : models_text(pulls, pulling));
    return Exit::passed;
  };
}

}  // namespace rcg::cli
