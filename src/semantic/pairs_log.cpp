#include "semantic/pairs_log.hpp"

#include <nlohmann/json.hpp>

#include "rcg/support/error.hpp"

namespace rcg::semantic {

PairsLog::PairsLog(std::string path) : path_(std::move(path)) {
  if (!path_.empty()) file_.open(path_, std::ios::app);
  require_sound();
}

void PairsLog::add(const Statement& a, const Statement& b, double similarity, const providers::Verdict& verdict) {
  if (path_.empty()) return;
  using Json = nlohmann::ordered_json;
  using Outcome = providers::Verdict::Outcome;
  const auto side = [](const Statement& rule) {
    return Json{
        {"file", rule.place.file}, {"line", rule.place.line}, {"end_line", rule.place.end_line}, {"text", rule.text}};
  };
  const char* outcome = verdict.outcome == Outcome::incompatible ? "incompatible" : "compatible";
  const Json line{{"schema", 1},
                  {"a", side(a)},
                  {"b", side(b)},
                  {"similarity", similarity},
                  {"verdict", verdict.outcome == Outcome::unjudged ? "unjudged" : outcome},
                  {"confidence", verdict.confidence},
                  {"reason", verdict.reasoning}};
  file_ << line.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
  require_sound();
}

void PairsLog::require_sound() const {
  if (!file_) throw Error("cannot write " + path_);
}

}  // namespace rcg::semantic
