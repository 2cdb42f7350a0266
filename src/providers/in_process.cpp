#include "providers/adapters.hpp"
#include "providers/schema.hpp"
#include "providers/vectors.hpp"

namespace rcg::providers {
namespace {

// Small enough that progress moves and an interruption loses little.
constexpr std::size_t kInProcessBatch = 32;

// Makes its model only when the cache is not enough, so an imported cache serves offline without the weights.
template <class Interface>
class InProcess : public Interface {
 public:
  using Factory = std::unique_ptr<Interface> (*)(const std::string&);

  InProcess(Session& session, const Provider& provider, const std::string& model, Factory make)
      : make_(make), cached_(session, provider, model, [this] { return inner().identity().version; }) {}

  Identity identity() override { return cached_.identity(); }

 protected:
  CachedModel& cached() { return cached_; }

  Interface& inner() {
    if (!inner_) inner_ = make_(cached_.model());
    return *inner_;
  }

 private:
  Factory make_;
  std::unique_ptr<Interface> inner_;
  CachedModel cached_;
};

class InProcessEmbedder : public InProcess<Embedder> {
 public:
  using InProcess::InProcess;

  std::vector<Vector> embed(const std::vector<std::string>& texts) override {
    return embed_cached(cached(), texts, kInProcessBatch, [&](const std::vector<std::string>& batch) {
      std::vector<Reply> replies;
      for (const Vector& vector : inner().embed(batch)) replies.push_back(to_reply(vector));
      return replies;
    });
  }
};

Reply verdict_reply(const Verdict& verdict) {
  if (verdict.outcome == Verdict::Outcome::unjudged) return {.problem = verdict.reasoning};
  return {to_text({{"incompatible", verdict.outcome == Verdict::Outcome::incompatible},
                   {"confidence", verdict.confidence},
                   {"reasoning", verdict.reasoning}})};
}

class InProcessJudge : public InProcess<Judge> {
 public:
  using InProcess::InProcess;

  std::vector<Verdict> judge(const std::vector<Pair>& pairs) override {
    static const Json schema = object_schema({{"incompatible", plain_schema("boolean")},
                                              {"confidence", plain_schema("number")},
                                              {"reasoning", plain_schema("string")}});
    Workload work{.task = "judge", .activity = "judging", .batch = kInProcessBatch};
    for (const auto& [a, b] : pairs) {
      work.inputs.push_back(to_text(Json::array({a.text, a.context, a.reading, b.text, b.context, b.reading})));
    }
    work.ask = [&](std::span<const std::size_t> indices) {
      std::vector<Pair> chosen;
      for (const std::size_t index : indices) chosen.push_back(pairs[index]);
      std::vector<Reply> replies;
      for (const Verdict& verdict : inner().judge(chosen)) replies.push_back(verdict_reply(verdict));
      return replies;
    };
    work.is_sound = [](std::size_t, const std::string& value) { return read_reply(value, schema).problem.empty(); };

    std::vector<Verdict> verdicts;
    for (const Reply& reply : cached().run(work)) {
      Verdict& verdict = verdicts.emplace_back(Verdict{.reasoning = reply.problem});
      if (reply.value.empty()) continue;
      const Json value = Json::parse(reply.value);
      verdict = {value["incompatible"].get<bool>() ? Verdict::Outcome::incompatible : Verdict::Outcome::compatible,
                 value["confidence"], value["reasoning"]};
    }
    return verdicts;
  }
};

}  // namespace

std::unique_ptr<Embedder> in_process_embedder(Session& session, const Provider& provider, const std::string& model) {
  return std::make_unique<InProcessEmbedder>(session, provider, model, provider.embedder);
}

std::unique_ptr<Judge> in_process_judge(Session& session, const Provider& provider, const std::string& model) {
  return std::make_unique<InProcessJudge>(session, provider, model, provider.judge);
}

}  // namespace rcg::providers
