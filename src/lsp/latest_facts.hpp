#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "rcg/model/fact_memo.hpp"

namespace rcg::lsp {

// Keeps each question's answer for the last object that it was asked of.
class LatestFacts final : public FactMemo {
 public:
  std::optional<std::string> find_facts(const std::string& object, const std::string& question) override {
    const auto& [about, answer] = answers_[question];
    return about == object ? std::optional(answer) : std::nullopt;
  }

  void put_facts(const std::string& object, const std::string& question, const std::string& answer) override {
    answers_[question] = {object, answer};
  }

 private:
  std::map<std::string, std::pair<std::string, std::string>> answers_;
};

}  // namespace rcg::lsp
