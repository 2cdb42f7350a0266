#pragma once

#include <string>
#include <vector>

#include "rcg/model/statement.hpp"

namespace rcg::explain {

// Why the rule bears on a task with these words, or "".
std::string why_relevant(const Statement& rule, const std::vector<Phrase>& task);

// Whether the two texts share a word that says something.
bool share_a_word(const std::vector<Phrase>& a, const std::vector<Phrase>& b);

// "Never ask for confirmation" bears on every task.
bool is_blanket(const Statement& rule);

// Whether the rule leaves what to do to judgement, or to a text that it only points to.
bool is_open_ended(const Statement& rule);

// "src/payments/retry.py" gives "src payments retry".
std::string spelt_out(std::string path);

}  // namespace rcg::explain
