#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace rcg::cli {
namespace {

struct RulesOptions : SubjectOptions {
  bool with_statements = false;
};

}  // namespace

Action define_rules(Arguments& arguments) {
  const auto options = std::make_shared<RulesOptions>();
  options->subject.declare(arguments);
  arguments.flag("--statements", options->with_statements, "List every statement, whether or not it is a rule");
  options->reporting.declare(arguments);
  options->reporting.declare_with(arguments);
  options->reporting.declare_no_cache(arguments);
  options->reporting.models.declare(arguments);
  arguments.examples("  rcg rules\n  rcg rules AGENTS.md --format json");
  return [options] {
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) {
      return commands::rules(workspace, options->subject.state, options->with_statements);
    });
  };
}

}  // namespace rcg::cli
