#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace rcg::cli {

Action define_rules(Arguments& arguments) {
  const auto options = std::make_shared<SubjectOptions>();
  options->subject.declare(arguments);
  options->reporting.declare(arguments);
  options->reporting.declare_no_cache(arguments);
  options->reporting.models.declare(arguments);
  arguments.examples("  rcg rules\n  rcg rules AGENTS.md --format json");
  return [options] {
    return options->reporting.answer(options->subject.location(), [&](app::Workspace& workspace) {
      return app::rules(workspace, options->subject.state);
    });
  };
}

}  // namespace rcg::cli
