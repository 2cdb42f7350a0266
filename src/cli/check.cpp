#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace rcg::cli {

Action define_check(Arguments& arguments) {
  const auto options = std::make_shared<SubjectOptions>();
  options->subject.declare(arguments);
  arguments.fraction("--min-score", options->reporting.min_score, "Fail under this score (default: none)");
  options->reporting.declare(arguments);
  options->reporting.declare_no_cache(arguments);
  options->reporting.declare_models(arguments);
  arguments.examples("  rcg check\n  rcg check services/api\n  rcg check --rev main --format json");
  return [options] {
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) {
      return commands::check(workspace, options->subject.state);
    });
  };
}

}  // namespace rcg::cli
