#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/commands/decide.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct ProposeOptions : SubjectOptions {
  std::optional<std::string> text;
  std::optional<std::string> file;
};

}  // namespace

Action define_propose(Arguments& arguments) {
  const auto options = std::make_shared<ProposeOptions>();
  arguments.text("TEXT", options->text, "The rule");
  arguments.text("--into", options->file, "The rule file that would hold it; it need not exist yet", "FILE");
  options->subject.declare_root(arguments);
  options->reporting.declare(arguments);
  options->reporting.declare_with(arguments);
  options->reporting.declare_no_cache(arguments);
  options->reporting.declare_models(arguments);
  arguments.examples("  rcg propose \"Never commit the lockfile.\" --into AGENTS.md");
  return [options] {
    if (!options->text || options->file.value_or("").empty())
      throw Error("give the rule and its file: rcg propose \"TEXT\" --into FILE");
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) {
      return commands::propose(workspace, *options->text, *options->file);
    });
  };
}

}  // namespace rcg::cli
