#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/history_options.hpp"
#include "cli/output.hpp"
#include "rcg/commands/cache.hpp"
#include "rcg/report/usage.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct CacheOptions : CommonOptions {
  std::string action;
  std::vector<std::string> names;
  std::vector<std::string> models;
};

std::string act_on_cache(const CacheOptions& options, engine::Workspace& workspace) {
  const auto summary = [&](const providers::KeyedReplies& replies, std::string_view done) {
    return report::render_replies(replies, done, options.format == "json");
  };
  if (options.action == "list") return summary(commands::cached_replies(workspace, options.names), "cached");
  if (options.action == "import") return summary(commands::import_replies(workspace, options.names), "imported");
  if (options.action == "clear") return summary(commands::clear_replies(workspace, options.names), "removed");
  providers::ReplyFile file{.replies = commands::cached_replies(workspace, options.models)};
  if (const std::size_t withheld = options.all ? 0 : commands::withhold_personal(file.replies); withheld > 0) {
    print_message("warning",
                  fmt::format("left out the replies of runs that read untracked rule files or --with: {}. Repeat such "
                              "a run with --staged and without --with to share its other replies, or pass --all",
                              withheld));
  }
  if (options.names.empty() || options.names.front() == "-") return providers::write_reply_file(file);
  commands::save_replies(options.names.front(), file);
  return summary(file.replies, "exported");
}

}  // namespace

Action define_cache(Arguments& arguments) {
  const auto options = std::make_shared<CacheOptions>();
  arguments.choice("ACTION", options->action, {"list", "export", "import", "clear"}, "What to do with the replies");
  arguments.list("NAME", options->names, "export: a file (default: stdout); import: files; list, clear: models");
  arguments.repeated("--model", options->models, "export: only this model's replies", "PROVIDER[:MODEL]");
  arguments.flag("--all", options->all,
                 "clear: every model's replies; export: also those that may quote untracked files or --with");
  arguments.choice("--format", options->format, {"text", "json"}, "The report's format (default: text)");
  arguments.examples("  rcg cache export replies.jsonl\n  rcg cache import replies.jsonl\n  rcg cache clear ollama");
  return [options] {
    const std::string& action = options->action;
    if (action.empty()) throw Error("say what to do: `rcg cache list`, `export`, `import` or `clear`");
    require_action(!options->models.empty(), "--model", action, "export");
    require_action(options->all && action != "export", "--all", action, "clear");
    if (action == "export" && options->names.size() > 1) throw Error("`rcg cache export` writes one file");
    if (action == "import" && options->names.empty()) throw Error("say which file to import");
    if (action == "clear" && options->names.empty() != options->all) {
      throw Error("say whose replies to remove: either PROVIDER[:MODEL] or --all");
    }
    engine::Workspace workspace({}, {});
    options->print_answer(workspace, [&] { return act_on_cache(*options, workspace); });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
