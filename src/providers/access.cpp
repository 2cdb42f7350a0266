#include "providers/access.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "rcg/config/input.hpp"
#include "rcg/process/process.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

// By PROVIDER:MODEL, PROVIDER, or "" for any.
using ByTarget = std::map<std::string, std::string>;

std::filesystem::path user_configuration() {
  // A relative folder would be the repository's.
  if (const std::filesystem::path folder = env_value("XDG_CONFIG_HOME").value_or(""); folder.is_absolute()) {
    return folder / "rcg/providers.yaml";
  }
  const std::filesystem::path home = env_value("HOME").value_or("");
  return home.is_absolute() ? home / ".config/rcg/providers.yaml" : "";
}

// Empty if there is no such file.
std::string text_of_user_file(const std::filesystem::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return config::decode_text(bytes.str());
}

// Empty unless it is PROVIDER[:MODEL].
std::string canonical_target(std::string_view target) {
  const std::string provider = ascii_lower(target.substr(0, target.find(':')));
  return contains(provider_names(), provider) ? provider + std::string(target.substr(provider.size())) : "";
}

// The file's values by field. No message quotes a value, as it may be a key.
std::map<std::string, ByTarget> read_user_configuration() {
  std::map<std::string, ByTarget> fields{{"endpoint", {}}, {"key", {}}, {"region", {}}};
  const auto require = [](bool holds, const config::Value& value, const std::string& message) {
    if (!holds) throw config::InputError(std::max(value.line, 1), message);
  };
  try {
    const config::Value root = config::parse_yaml(text_of_user_file(user_configuration()));
    require(root.kind == config::Value::Kind::map || root.kind == config::Value::Kind::null, root,
            "expected a map from PROVIDER or PROVIDER:MODEL to its settings");
    for (const config::Value& section : root.items) {
      require(!canonical_target(section.key).empty(), section, "expected one of " + join(provider_names(), ", "));
      require(section.kind == config::Value::Kind::map, section, "expected `endpoint`, `key` or `region` below this");
      for (const config::Value& field : section.items) {
        const std::string name = config::plain_key(field.key);
        require(fields.contains(name) && field.kind == config::Value::Kind::scalar, field,
                "expected `endpoint`, `key` or `region` with one value");
        fields[name][canonical_target(section.key)] = field.text;
      }
    }
  } catch (const config::InputError& error) {
    throw Error(fmt::format("{}:{}: {}", user_configuration().string(), error.line(), error.what()));
  }
  return fields;
}

ByTarget by_target(const std::vector<std::string>& flags) {
  ByTarget values;
  for (const std::string& flag : flags) {
    const std::size_t equals = flag.find('=');
    const std::string target = equals == std::string::npos ? "" : canonical_target(flag.substr(0, equals));
    values[target] = target.empty() ? flag : flag.substr(equals + 1);
  }
  return values;
}

std::string fit_for_header(std::string_view secret, std::string_view source) {
  secret = trim(secret);
  if (std::any_of(secret.begin(), secret.end(), [](char c) { return c <= ' ' || c > '~'; })) {
    throw Error(fmt::format("the key in {} has a space, a line break or another character that no key has", source));
  }
  return std::string(secret);
}

}  // namespace

std::string secret_from(const char* variable) { return fit_for_header(env_value(variable).value_or(""), variable); }

Connection connection_for(Session& session, const Provider& provider, const std::string& model) {
  const std::string name(provider.name);
  const auto choose = [&](const ByTarget& values) -> std::string {
    for (const std::string& target : {fmt::format("{}:{}", name, model), name, std::string()}) {
      const auto found = values.find(target);
      if (found == values.end()) continue;
      if (target.empty()) session.claim_unaddressed_flags(name);
      return found->second;
    }
    return "";
  };
  const std::map<std::string, ByTarget> configured = read_user_configuration();
  Connection connection{provider, session.options(), model};

  std::string& endpoint = connection.endpoint;
  endpoint = choose(by_target(session.options().endpoints));
  if (endpoint.empty()) endpoint = env_value(provider.endpoint_variable).value_or(choose(configured.at("endpoint")));
  endpoint = std::string(trim(endpoint));
  while (endpoint.ends_with('/')) endpoint.pop_back();

  if (const std::string file = choose(by_target(session.options().key_files)); !file.empty()) {
    // The name is not quoted, in case the key itself was given.
    connection.key = fit_for_header(text_of_user_file(file), "the --key-file");
    if (connection.key.empty()) throw Error("the --key-file is missing or empty");
  }
  if (connection.key.empty()) connection.key = secret_from(provider.key_variable);
  if (connection.key.empty()) connection.key = fit_for_header(choose(configured.at("key")), "providers.yaml");
  connection.region = choose(configured.at("region"));
  return connection;
}

const std::string& Connection::required_key() const {
  if (!key.empty()) return key;
  throw Error(fmt::format("{} needs a key: set {}, pass --key-file, or put it in {}", provider.name,
                          provider.key_variable, user_configuration().string()));
}

}  // namespace rcg::providers
