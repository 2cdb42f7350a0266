#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace rcg::server {

inline constexpr const char* kTokenVariable = "RCG_SERVE_TOKEN";

// How requests are answered.
struct Workers {
  std::string program;  // rcg
  double seconds = 60;
  bool use_store = true;
};

// A corpus root, by the name that it has in routes.
struct Served {
  std::string name;
  std::string folder;  // absolute
};

// What `rcg serve` hands to rcg-http. The token stays in the environment, where other users cannot see it.
struct Settings {
  std::vector<Served> repositories;
  std::string host = "127.0.0.1";
  std::size_t port = 7240;
  std::vector<std::string> allowed_hosts;
  std::size_t max_body = std::size_t{1} << 20;
  std::size_t jobs = 4;
  Workers workers;

  std::vector<std::string> to_words() const;
  static Settings from_words(const std::vector<std::string>& words);
};

// The absolute corpus root that `rcg check FOLDER` would read.
std::string corpus_root(const std::optional<std::string>& folder);

// Each of `arguments` is DIR or NAME=DIR. With none, it is the work tree around the current folder.
std::vector<Served> repositories_of(const std::vector<std::string>& arguments);

}  // namespace rcg::server
