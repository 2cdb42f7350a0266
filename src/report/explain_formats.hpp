#pragma once

#include <array>

#include "rcg/report/explain.hpp"
#include "report/outline.hpp"
#include "report/sheet.hpp"

namespace rcg::report {

struct NamedStep {
  std::string_view name;  // a contract
  std::string_view question;
  explain::Step step;
};

std::array<NamedStep, 4> steps_of(const explain::Classification& result);

// Null unless the finding is accepted.
const policy::AcceptanceSource* acceptance_of(const results::ExplainResult& result, const Finding& finding);

std::string explanation_json(const results::ExplainResult& result);
std::string classification_json(const explain::Classification& result);
std::string agents_json(const results::AgentsResult& result);
Sheet explanation_sheet(const results::ExplainResult& result, const Options& options);
Sheet agents_sheet(const results::AgentsResult& result, const Options& options);
Outline classification_outline(const explain::Classification& result);

}  // namespace rcg::report
