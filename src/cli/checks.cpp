#include "rcg/commands/checks.hpp"

#include <algorithm>
#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/report/checks.hpp"

namespace rcg::cli {
namespace {

struct ChecksOptions : EngineOptions {
  std::optional<std::string> name;
  Subject subject;
};

}  // namespace

Action define_checks(Arguments& arguments) {
  const auto options = std::make_shared<ChecksOptions>();
  arguments.text("NAME", options->name, "The check or diagnostic to explain (default: list them all)");
  options->subject.declare_root(arguments);
  options->declare_gate(arguments);
  options->declare_format(arguments, Formats::markdown_too);
  arguments.examples("  rcg checks\n  rcg checks rival_choices\n  rcg checks --fail-on reported");
  return [options] {
    const policy::Page* page = options->name ? &policy::page_named(*options->name) : nullptr;
    engine::Workspace workspace(options->subject.location(), {.gate = options->overrides().gate}, false);
    options->print_answer(workspace, [&] {
      const std::vector<results::CheckStanding> standings = commands::list_checks(workspace);
      if (page == nullptr) return report::render_checks(standings, options->format);
      return report::render_page(*std::ranges::find(standings, page, &results::CheckStanding::page), options->format);
    });
    return Exit::passed;
  };
}

}  // namespace rcg::cli
