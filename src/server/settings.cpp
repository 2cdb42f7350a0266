#include "rcg/server/settings.hpp"

#include <nlohmann/json.hpp>

namespace rcg::server {

// Paths need not be UTF-8, so they travel outside the JSON.
std::vector<std::string> Settings::to_words() const {
  const nlohmann::json plain{host, port, allowed_hosts, max_body, jobs, workers.seconds, workers.use_store};
  std::vector<std::string> words{plain.dump(), workers.program};
  for (const Served& served : repositories) words.insert(words.end(), {served.name, served.folder});
  return words;
}

Settings Settings::from_words(const std::vector<std::string>& words) {
  Settings settings;
  const auto plain = nlohmann::json::parse(words.at(0));
  plain.at(0).get_to(settings.host);
  plain.at(1).get_to(settings.port);
  plain.at(2).get_to(settings.allowed_hosts);
  plain.at(3).get_to(settings.max_body);
  plain.at(4).get_to(settings.jobs);
  settings.workers = {words.at(1), plain.at(5), plain.at(6)};
  for (std::size_t i = 2; i < words.size(); i += 2) settings.repositories.push_back({words[i], words.at(i + 1)});
  return settings;
}

}  // namespace rcg::server
