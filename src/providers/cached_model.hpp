#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "providers/registry.hpp"
#include "rcg/providers/session.hpp"
#include "rcg/support/error.hpp"

namespace rcg::providers {

// A call brought no usable reply.
class CallFailed : public Error {
 public:
  enum class Kind {
    bad_reply,  // refused, cut short or malformed
    rejected,   // the service objects to this request
    outage,     // it still failed after every retry
    unusable,   // no request can succeed: a wrong key, model or address
  };

  CallFailed(Kind kind, const std::string& message, long status = 0) : Error(message), kind_(kind), status_(status) {}
  Kind kind() const { return kind_; }
  // Of an HTTP error; otherwise 0.
  long status() const { return status_; }

 private:
  Kind kind_;
  long status_;
};

// Inputs to put to a model.
struct Workload {
  std::string task;  // as in ReplyKey
  std::string activity;
  std::vector<std::string> inputs;
  std::size_t batch = 1;
  std::size_t prompt_bytes = 0;  // sent with every call
  // One reply for each of these inputs. For a service, several threads call it at once.
  std::function<std::vector<Reply>(std::span<const std::size_t> indices)> ask;
  // Whether a cached value can be used: it may have been imported.
  std::function<bool(std::size_t index, const std::string& value)> is_sound;
};

// A model behind the cache.
//
// Asking a service for a model's version is a call too. So the version last seen is kept in the cache, and is asked
// again only when there is something else to ask.
class CachedModel {
 public:
  CachedModel(Session& session, const Provider& provider, std::string model, std::function<std::string()> ask_version);

  Identity identity();
  // One reply for each input. Throws Error if every call failed, and the model has given this run nothing.
  std::vector<Reply> run(const Workload& work);

  const std::string& model() const { return model_; }
  Usage& usage();

 private:
  bool may_ask() const;
  void confirm_version();
  void remember_version();
  void settle_version();
  ReplyKey key_of(const std::string& task, const std::string& input_hash) const;

  Session& session_;
  const Provider& provider_;
  std::string model_;
  std::function<std::string()> ask_version_;
  std::optional<std::string> version_;
  std::optional<std::string> remembered_;
  bool is_confirmed_ = false;
  bool has_answered_ = false;
  // What this run has asked, failures too: both sides of a diff must get one answer, with or without a store.
  std::map<ReplyKey, Reply> asked_;
};

}  // namespace rcg::providers
