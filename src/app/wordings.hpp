#pragma once

#include <string>

#include "app/trial.hpp"

// Wordings for `rule` that end its clash with `rival`. Each has passed a trial; "" means that none did.
namespace rcg::app {

std::string as_exception(Trial& trial, const Statement& rule, const Statement& rival);
// It says what the rival says.
std::string in_agreement(Trial& trial, const Statement& rule, const Statement& rival);
// It points to the rival, and so cannot drift from it.
std::string in_deference(Trial& trial, const Statement& rule, const Statement& rival);

}  // namespace rcg::app
