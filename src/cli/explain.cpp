#include <fmt/format.h>

#include <filesystem>
#include <memory>

#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "rcg/app/explain.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

// A path is from the current folder, as in git. One copied from a report is from the corpus root, and works too.
std::string from_corpus_root(const app::Workspace& workspace, const std::string& given) {
  namespace fs = std::filesystem;
  if (given.empty()) return "";
  const fs::path root = workspace.root_on_disk();
  std::error_code ignored;
  fs::path path = fs::weakly_canonical(fs::absolute(given), ignored);
  const bool is_outside = path.empty() || *path.lexically_relative(root).begin() == "..";
  if (is_outside || (!fs::exists(path, ignored) && fs::exists(root / given, ignored)))
    path = (root / given).lexically_normal();
  const fs::path relative = path.lexically_relative(root);
  if (*relative.begin() == "..") throw Error(fmt::format("'{}' is outside {}", given, root.string()));
  return (fs::is_directory(path, ignored) || given.ends_with('/') ? relative / "" : relative).generic_string();
}

struct WorkOptions : CommonOptions {
  Subject subject;
  std::optional<std::string> target;
  std::optional<std::string> task;
  ModelOptions models;
  SemanticOptions semantic;  // a command that can use them declares them

  void declare(Arguments& arguments) {
    arguments.text("--target", target, "The file or folder that the agent works on; it need not exist", "FILE");
    declare_agent(arguments);
    subject.declare_root(arguments);
    subject.declare_state(arguments);
    arguments.choice("--format", format, {"text", "json", "markdown"}, "The report's format (default: text)");
    declare_colour(arguments);
    declare_stats(arguments);
    declare_no_cache(arguments);
    models.declare(arguments);
  }

  template <class Question>
  Exit answer(const Question& question) const {
    app::Overrides overrides{.agent = agent, .models = models.for_session(), .extractor = models.extractor_name()};
    overrides.semantic = semantic.settings(models);
    app::Workspace workspace(subject.location(), overrides, !no_cache);
    print_answer(workspace, [&] {
      const auto result =
          question(workspace, app::Occasion{from_corpus_root(workspace, target.value_or("")), task.value_or("")});
      const std::optional<std::string> plan = models.conclude(workspace.models().usage(), format == "json", stats);
      return plan ? *plan : report::render(result, format, for_report());
    });
    return Exit::passed;
  }
};

struct ClassifyOptions : WorkOptions {
  std::vector<std::string> places;
  std::vector<std::string> texts;
  std::optional<std::string> judge;
  bool semantic = false;

  std::vector<app::RuleRef> rules() const {
    if (places.size() + texts.size() != 2)
      throw Error("give two rules: rcg classify FILE:LINE FILE:LINE --target FILE");
    std::vector<app::RuleRef> refs;
    refs.reserve(2);
    for (const std::string& place : places) refs.push_back(app::rule_at(place));
    for (const std::string& text : texts) {
      const auto sign = text.find('=');
      if (sign == std::string::npos) throw Error(R"(--rule takes FILE=TEXT, as in --rule "AGENTS.md=Use pnpm.")");
      refs.push_back({text.substr(0, sign), 0, text.substr(sign + 1)});
    }
    return refs;
  }
};

}  // namespace

Action define_explain(Arguments& arguments) {
  const auto options = std::make_shared<WorkOptions>();
  arguments.text("ACTION", options->task, "What the agent is about to do (default: anything)");
  options->declare(arguments);
  options->declare_all(arguments);
  options->semantic.declare(arguments);
  arguments.examples(
      "  rcg explain --target src/api/users.ts --agent claude\n"
      "  rcg explain \"deploy to production\"");
  return [options] {
    return options->answer([&](app::Workspace& workspace, const app::Occasion& occasion) {
      return app::explain(workspace, options->subject.state, occasion);
    });
  };
}

Action define_classify(Arguments& arguments) {
  const auto options = std::make_shared<ClassifyOptions>();
  arguments.list("RULE", options->places, "Two rules, each as FILE:LINE");
  arguments.repeated("--rule", options->texts, "In place of a RULE: a text, as if it stood in that file", "FILE=TEXT");
  arguments.text("--task", options->task, "What the agent is asked to do", "TEXT");
  options->declare(arguments);
  arguments.flag("--semantic", options->semantic,
                 "Ask the judge, by default local, only if the analyser finds no clash");
  arguments.text("--judge", options->judge,
                 "Let this model decide whether the two are incompatible; llm is the --llm model", "PROVIDER[:MODEL]");
  arguments.examples(
      "  rcg classify AGENTS.md:12 web/AGENTS.md:4 --target web/app.ts\n"
      "  rcg classify AGENTS.md:12 --rule \"AGENTS.md=For hotfixes, skip the tests.\" --task \"ship a hotfix\"");
  return [options] {
    std::vector<app::RuleRef> refs = options->rules();
    return options->answer([&](app::Workspace& workspace, const app::Occasion& occasion) {
      for (app::RuleRef& ref : refs) ref.file = from_corpus_root(workspace, ref.file);
      const auto chosen =
          SemanticOptions{.enabled = options->semantic, .judge = options->judge}.settings(options->models);
      const auto judge = chosen ? workspace.models().judge(chosen->judge) : nullptr;
      if (options->semantic) {
        auto result = app::classify(workspace, options->subject.state, refs[0], refs[1], occasion);
        if (!app::needs_second_opinion(result)) return result;
      }
      return app::classify(workspace, options->subject.state, refs[0], refs[1], occasion, judge.get());
    });
  };
}

}  // namespace rcg::cli
