#pragma once

#include "detect/claim.hpp"

namespace rcg::detect {

// Whether the claims name different values of one facet, such as two languages.
bool are_disjoint(const Claim& a, const Claim& b);

// The facets by which `claim` is limited and `other` is not.
std::vector<Facet> extra_facets(const Claim& claim, const Claim& other);

// Whether `claim` is about a language, such as YAML, that keeps its own conventions, and `other` names none.
bool is_in_auxiliary_language(const Claim& claim, const Claim& other);

// Whether `claim` is for one language, where `other` may have been written with a different one in mind.
bool is_in_one_language(const Claim& claim, const Claim& other);

bool in_same_section(const Claim& a, const Claim& b);
bool share_file_or_heading(const Claim& a, const Claim& b);
// Close enough that the author had both in view.
bool are_neighbours(const Claim& a, const Claim& b);

// Whether the key occurs anywhere in the clause, its label or its headings.
bool mentions(const Clause& clause, std::string_view key);

// 1 if nothing around the two rules suggests that they are about different things, and less the more does.
enum class Likeness { same, close, loose };  // of the rules' own words
double shared_setting(const Claim& a, const Claim& b, Likeness likeness = Likeness::same);

// Whether one of `claim`'s exceptions names something that `other` is about.
bool excepts(const Claim& claim, const Claim& other);

}  // namespace rcg::detect
