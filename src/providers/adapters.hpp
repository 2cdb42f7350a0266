#pragma once

#include <memory>
#include <string>

#include "providers/registry.hpp"
#include "rcg/providers/llm.hpp"
#include "rcg/providers/reader.hpp"
#include "rcg/providers/session.hpp"

// What a session makes of a provider.
namespace rcg::providers {

std::unique_ptr<Embedder> in_process_embedder(Session& session, const Provider& provider, const std::string& model);
std::unique_ptr<Judge> in_process_judge(Session& session, const Provider& provider, const std::string& model);

std::unique_ptr<Embedder> served_embedder(Session& session, const Provider& provider, const std::string& model);
std::unique_ptr<Llm> served_llm(Session& session, const Provider& provider, const std::string& model);
std::unique_ptr<Reader> served_reader(Session& session, const Provider& provider, const std::string& model);
std::unique_ptr<Reader> command_reader(Session& session);
std::unique_ptr<Judge> llm_judge(std::unique_ptr<Llm> llm);

}  // namespace rcg::providers
