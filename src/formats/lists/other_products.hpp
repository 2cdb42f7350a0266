#pragma once

#include <string_view>

namespace rcg::formats {

// Whether YAML or JSON bears the marks of Prometheus, Semgrep, Kubernetes, Firebase or another product that runs its
// rules. It does not parse, so it also holds for a template or for several documents.
bool is_for_another_product(std::string_view text);

}  // namespace rcg::formats
