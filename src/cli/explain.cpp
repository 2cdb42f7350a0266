#include <memory>

#include "cli/commands.hpp"
#include "cli/corpus_path.hpp"
#include "cli/options.hpp"
#include "rcg/commands/explain.hpp"
#include "rcg/report/explain.hpp"
#include "rcg/support/error.hpp"

namespace rcg::cli {
namespace {

struct WorkOptions : EngineOptions {
  Subject subject;
  std::optional<std::string> target;
  std::optional<std::string> task;

  void declare(Arguments& arguments) {
    arguments.text("--target", target, "The file or folder that the agent works on; it need not exist", "FILE");
    declare_agent(arguments);
    declare_with(arguments);
    subject.declare_root(arguments);
    subject.declare_state(arguments);
    declare_format(arguments, Formats::markdown_too);
    declare_colour(arguments);
    declare_stats(arguments);
    declare_no_cache(arguments);
    models.declare(arguments);
  }

  template <class Question>
  Exit answer(const Question& question) const {
    engine::Workspace workspace(subject.location(), overrides(), !no_cache);
    print_with_usage(workspace, [&] {
      const commands::TaskContext context{from_corpus_root(workspace, target.value_or("")), task.value_or("")};
      return report::render(question(workspace, context), format, for_report());
    });
    return Exit::passed;
  }
};

struct ClassifyOptions : WorkOptions {
  std::vector<std::string> places;
  std::vector<std::string> texts;
  std::optional<std::string> judge;
  bool as_second_opinion = false;

  std::vector<commands::RuleRef> rules() const {
    if (places.size() + texts.size() != 2)
      throw Error("give two rules: rcg classify FILE:LINE FILE:LINE --target FILE");
    std::vector<commands::RuleRef> refs;
    refs.reserve(2);
    for (const std::string& place : places) refs.push_back(commands::rule_at(place));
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
      "  rcg explain \"deploy to production\"\n"
      "  rcg explain --target src/api/users.ts --all");
  return [options] {
    return options->answer([&](engine::Workspace& workspace, const commands::TaskContext& context) {
      return commands::explain(workspace, options->subject.state, context);
    });
  };
}

Action define_classify(Arguments& arguments) {
  const auto options = std::make_shared<ClassifyOptions>();
  arguments.list("RULE", options->places, "Two rules, each as FILE:LINE");
  arguments.repeated("--rule", options->texts, "In place of a RULE: a text, as if it stood in that file", "FILE=TEXT");
  arguments.text("--task", options->task, "What the agent is asked to do", "TEXT");
  options->declare(arguments);
  arguments.flag("--semantic", options->as_second_opinion,
                 "Ask the judge, by default local, only if the analyser finds no clash");
  arguments.text("--judge", options->judge,
                 "Let this model decide whether the two are incompatible; llm is the --llm model", "PROVIDER[:MODEL]");
  arguments.examples(
      "  rcg classify AGENTS.md:12 web/AGENTS.md:4 --target web/app.ts\n"
      "  rcg classify AGENTS.md:12 --rule \"AGENTS.md=For hotfixes, skip the tests.\" --task \"ship a hotfix\"");
  return [options] {
    std::vector<commands::RuleRef> refs = options->rules();
    return options->answer([&](engine::Workspace& workspace, const commands::TaskContext& context) {
      for (commands::RuleRef& ref : refs) ref.file = from_corpus_root(workspace, ref.file);
      const auto chosen =
          SemanticOptions{.enabled = options->as_second_opinion, .judge = options->judge}.settings(options->models);
      const auto judge = chosen ? workspace.models().judge(chosen->judge) : nullptr;
      if (options->as_second_opinion) {
        auto result = commands::classify(workspace, options->subject.state, refs[0], refs[1], context);
        if (!commands::needs_second_opinion(result)) return result;
      }
      return commands::classify(workspace, options->subject.state, refs[0], refs[1], context, judge.get());
    });
  };
}

}  // namespace rcg::cli
