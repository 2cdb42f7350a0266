#include "rcg/providers/session.hpp"

#include <fmt/format.h>

#include "providers/adapters.hpp"
#include "rcg/support/error.hpp"

namespace rcg::providers {
namespace {

const Provider& provider_in(std::string_view name) { return find_provider(name.substr(0, name.find(':'))); }

std::string model_in(std::string_view name, std::string_view usual) {
  const std::size_t colon = name.find(':');
  const std::string_view model = colon == std::string_view::npos ? usual : name.substr(colon + 1);
  if (model.empty()) throw Error(fmt::format("say which model to use, as in {}:MODEL", provider_in(name).name));
  return std::string(model);
}

}  // namespace

std::unique_ptr<Embedder> Session::embedder(std::string_view name) {
  const Provider& provider = provider_in(name);
  if (provider.embedder == nullptr && provider.embedding_batch == 0) {
    throw Error(fmt::format("{} offers no embeddings; choose another embedder", provider.name));
  }
  const std::string model = model_in(name, provider.embedding_model);
  return provider.embedder != nullptr ? in_process_embedder(*this, provider, model)
                                      : served_embedder(*this, provider, model);
}

std::unique_ptr<Judge> Session::judge(std::string_view name) {
  const Provider& provider = provider_in(name);
  if (provider.judge == nullptr) return llm_judge(llm(name));
  return in_process_judge(*this, provider, model_in(name, provider.judge_model));
}

std::unique_ptr<Llm> Session::llm(std::string_view name) {
  const Provider& provider = provider_in(name);
  if (provider.service == nullptr) {
    throw Error(fmt::format("{} has no language model; name a served one, as in ollama:MODEL", provider.name));
  }
  return served_llm(*this, provider, model_in(name, provider.judge_model));
}

std::unique_ptr<Reader> Session::reader(std::string_view name) {
  if (name == kCommandReader) return command_reader(*this);
  const Provider& provider = provider_in(name);
  if (provider.service == nullptr) {
    throw Error(fmt::format("{} has no model that can review; name a served one, as in ollama:MODEL", provider.name));
  }
  return served_reader(*this, provider, model_in(name, provider.review_model));
}

void Session::claim_unaddressed_flags(const std::string& provider) {
  if (claimant_.empty()) claimant_ = provider;
  if (claimant_ == provider) return;
  throw Error(fmt::format("say whether an --endpoint or --key-file is for {0} or {1}, as in --endpoint {0}=URL",
                          claimant_, provider));
}

std::string full_name(std::string_view name) {
  const Provider& provider = provider_in(name);
  return fmt::format("{}:{}", provider.name, model_in(name, provider.judge_model));
}

Usage total_of(const UsageByModel& usage) {
  Usage total;
  for (const auto& [model, used] : usage) {
    total.calls += used.calls;
    total.retries += used.retries;
    total.input_tokens += used.input_tokens;
    total.output_tokens += used.output_tokens;
    total.answered += used.answered;
    total.reused += used.reused;
    for (const auto& [cause, count] : used.unanswered) total.unanswered[cause] += count;
  }
  return total;
}

}  // namespace rcg::providers
