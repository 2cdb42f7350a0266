#include <filesystem>
#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/support/text.hpp"

namespace rcg::cli {
namespace {

struct IngestOptions : SubjectOptions {
  std::optional<std::string> range;
};

// `rcg ingest A..B` is short for `rcg ingest --range A..B`.
bool path_is_range(const IngestOptions& options) {
  const auto& [path, state] = options.subject;
  if (!path || options.range || state.revision || state.staged) return false;
  return has_text(*path, "..") && !has_text(*path, "../") && !std::filesystem::exists(*path);
}

}  // namespace

Action define_ingest(Arguments& arguments) {
  const auto options = std::make_shared<IngestOptions>();
  options->subject.declare(arguments);
  arguments.text("--range", options->range, "Read every commit of A..B, or a revision's whole history", "RANGE");
  arguments.exclusive("--range", "--rev");
  arguments.exclusive("--range", "--staged");
  options->reporting.declare(arguments);
  options->reporting.declare_models(arguments);
  arguments.examples("  rcg ingest\n  rcg ingest v1.0..main\n  rcg ingest --range HEAD");
  return [options] {
    if (path_is_range(*options)) options->range.swap(options->subject.path);
    return options->reporting.answer(options->subject.location(), [&](engine::Workspace& workspace) {
      return options->range ? commands::ingest_history(workspace, *options->range)
                            : commands::ingest(workspace, options->subject.state);
    });
  };
}

}  // namespace rcg::cli
