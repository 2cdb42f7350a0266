#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace rcg::cli {

Action define_score(Arguments& arguments) {
  const auto options = std::make_shared<SubjectOptions>();
  options->subject.declare(arguments);
  options->reporting.declare(arguments);
  options->reporting.declare_with(arguments);
  options->reporting.declare_no_cache(arguments);
  options->reporting.declare_models(arguments);
  arguments.examples("  rcg score\n  rcg score --rev v1.0 --all");
  return [options] {
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) {
      return commands::score(workspace, options->subject.state);
    });
  };
}

}  // namespace rcg::cli
