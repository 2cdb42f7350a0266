#include "extract/neighbours.hpp"

#include <map>
#include <set>

#include "extract/phrases.hpp"
#include "rcg/support/text.hpp"

namespace rcg::extract {

void read_with_previous(std::vector<Statement>& statements, bool starts_passage) {
  SharedList<Claim>& own = statements.back().claims;
  const Act* gate = own.size() == 1 && own.front().limits.empty() ? own.front().as<Act>() : nullptr;
  if (starts_passage || gate == nullptr || gate->gate == Act::Gate::none || !gate->text.empty()) return;
  bool is_applied = false;
  for (Claim& claim : statements[statements.size() - 2].claims.edit()) {
    Act* act = std::get_if<Act>(&claim.content);
    if (act == nullptr || claim.bans() || claim.form != Claim::Form::order) continue;
    act->gate = gate->gate;
    is_applied = true;
  }
  // After any other sentence it is about something unsaid.
  if (is_applied || statements[statements.size() - 2].claims.empty()) own = {};
}

void except_from_previous(std::vector<Statement>& earlier, const Statement& exception, TokenView words,
                          const Lexicon& lexicon) {
  if (earlier.empty() || earlier.back().section != exception.section ||
      earlier.back().place.end_line + 2 < exception.place.line)
    return;
  Span span{Role::exception};
  std::ranges::copy_if(words, std::back_inserter(span.tokens),
                       [&](const Token& token) { return is_specific(token, lexicon); });
  if (span.tokens.empty()) return;
  Phrase limit = make_phrase(span.role, span.tokens, lexicon);
  limit.text = "except " + limit.text;
  for (Claim& claim : earlier.back().claims.edit()) claim.limits.push_back(limit);
}

void note_options_alongside(std::vector<Statement>& statements) {
  for (auto first = statements.begin(); first != statements.end();) {
    const auto end =
        std::find_if(first, statements.end(), [&](const Statement& other) { return other.section != first->section; });
    // Two orders are a contradiction even side by side, unless they are one sentence.
    std::map<std::string_view, std::set<std::string_view>> listed;
    for (auto each = first; each != end; ++each) {
      for (const Claim& claim : each->claims) {
        const auto* choice = claim.as<Choice>();
        if (choice != nullptr && claim.form != Claim::Form::order) listed[choice->decision].insert(choice->option);
      }
    }
    for (; first != end; ++first) {
      for (std::size_t i = 0; i < first->claims.size(); ++i) {
        const Claim& claim = first->claims->at(i);
        const auto* choice = claim.as<Choice>();
        if (choice == nullptr) continue;
        std::set<std::string_view> accepted;
        if (choice->kinds.empty() && claim.form != Claim::Form::order) accepted = listed[choice->decision];
        for (const Claim& other : first->claims) {
          const auto* rival = other.as<Choice>();
          if (rival != nullptr && rival->decision == choice->decision && rival->kinds == choice->kinds)
            accepted.insert(rival->option);
        }
        accepted.erase(choice->option);
        if (!std::ranges::equal(choice->alongside, accepted))
          std::get<Choice>(first->claims.edit()[i].content).alongside.assign(accepted.begin(), accepted.end());
      }
    }
  }
}

}  // namespace rcg::extract
