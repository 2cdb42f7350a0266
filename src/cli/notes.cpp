#include <fmt/format.h>

#include <memory>

#include "cli/commands.hpp"
#include "cli/history_options.hpp"
#include "cli/output.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct NotesOptions {
  std::string action;
  std::vector<std::string> names;
  bool with_ancestors = false;
  bool quiet = false;
  HistoryOptions history;
};

using NoteCounts = std::vector<std::pair<std::string_view, std::size_t>>;

std::string counts_text(const NotesOptions& options, const NoteCounts& counts) {
  if (options.quiet) return "";
  const bool as_json = options.history.format == "json";
  std::vector<std::string> parts;
  for (const auto& [name, count] : counts) {
    parts.push_back(as_json ? fmt::format("\"{}\": {}", name, count) : fmt::format("{} {}", count, name));
  }
  return as_json ? fmt::format("{{\"schema\": 1, {}}}\n", fmt::join(parts, ", "))
                 : fmt::format("notes: {}\n", fmt::join(parts, ", "));
}

std::string act_on_notes(const NotesOptions& options, engine::Workspace& workspace,
                         const commands::Progress& progress) {
  const Repository& repository = workspace.repository();
  const auto name_or = [&](const char* usual) { return options.names.empty() ? usual : options.names.front(); };
  if (options.action == "show")
    return report::render(commands::show_note(repository, name_or("HEAD")), options.history.format, {});
  if (options.action == "fetch") {
    return counts_text(options, {{"received", commands::fetch_notes(repository, name_or("origin"))}});
  }
  if (options.action == "push") {
    const Notes::Exchange exchange = commands::push_notes(repository, name_or("origin"));
    return counts_text(options, {{"received", exchange.received}, {"sent", exchange.sent}});
  }
  commands::NotesQuery query{options.names, options.with_ancestors};
  if (query.revisions.empty()) query.revisions = {"HEAD"};
  const commands::NotesAdded added = commands::add_notes(workspace, query, progress);
  for (const Diagnostic& diagnostic : added.diagnostics) print_message("warning", diagnostic.message);
  return counts_text(options, {{"written", added.written}, {"unchanged", added.current}});
}

}  // namespace

Action define_notes(Arguments& arguments) {
  const auto options = std::make_shared<NotesOptions>();
  arguments.choice("ACTION", options->action, {"add", "show", "push", "fetch"},
                   "Write or read notes, or merge them with a remote's");
  arguments.list("NAME", options->names,
                 "add: revisions or A..B; show: a revision (default: HEAD); push, fetch: a remote (default: origin)");
  arguments.flag("--ancestors", options->with_ancestors, "add: also every commit that leads to the revision");
  arguments.flag("-q,--quiet", options->quiet, "Print no counts");
  options->history.declare(arguments);
  arguments.examples(
      "  rcg notes add main..HEAD\n  rcg notes add --ancestors\n  git log --notes=rcg\n  rcg notes push");
  return [options] {
    const std::string& action = options->action;
    if (action.empty()) throw Error("say what to do: `rcg notes add`, `show`, `push` or `fetch`");
    require_action(options->with_ancestors, "--ancestors", action, "add");
    require_action(options->names.size() > 1, "more than one name", action, "add");
    if (options->history.agent && action == "add")
      throw Error("a commit has one note, which the whole team shares; for one agent, use `rcg log --agent NAME`");
    if (options->history.models.session.dry_run)
      throw Error("notes has no dry run; `rcg log --dry-run` counts the same calls");
    return options->history.answer([&](engine::Workspace& workspace, const commands::Progress& progress) {
      return act_on_notes(*options, workspace, progress);
    });
  };
}

}  // namespace rcg::cli
