#include <memory>

#include "cli/commands.hpp"
#include "cli/corpus_path.hpp"
#include "cli/options.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/report/explain.hpp"

namespace rcg::cli {
namespace {

struct AgentsOptions : EngineOptions {
  Subject subject;
  std::optional<std::string> target;
};

}  // namespace

Action define_agents(Arguments& arguments) {
  const auto options = std::make_shared<AgentsOptions>();
  options->subject.declare(arguments);
  arguments.text("--target", options->target, "Only what is loaded for this file or folder; it need not exist", "FILE");
  options->declare_agent(arguments);
  options->declare_with(arguments);
  options->declare_format(arguments, Formats::markdown_too);
  options->declare_all(arguments);
  options->declare_colour(arguments);
  options->declare_stats(arguments);
  options->declare_no_cache(arguments);
  arguments.examples("  rcg agents\n  rcg agents --agent claude --target src/api/users.ts");
  return [options] {
    engine::Workspace workspace(options->subject.location(), options->overrides(), !options->no_cache);
    options->print_answer(workspace, [&] {
      const std::string target = from_corpus_root(workspace, options->target.value_or(""));
      return report::render(commands::agents(workspace, options->subject.state, target), options->format,
                            options->for_report());
    });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
