#include <fmt/format.h>

#include <fstream>
#include <map>

#include "providers/local/model_folder.hpp"
#include "rcg/onnx/architectures.hpp"
#include "rcg/process/folder_lock.hpp"
#include "rcg/process/process.hpp"
#include "rcg/providers/http.hpp"
#include "rcg/repo/file_set.hpp"
#include "rcg/support/encoding.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/mapped_file.hpp"

namespace rcg::providers {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::hours kLongestDownload{1};

struct HubFile {
  std::uint64_t size = 0;
  bool is_large = false;
  std::string digest;  // SHA-256 of a large file, and git's blob id of another
};

bool is_intact(const fs::path& path, const HubFile& wanted) {
  if (!fs::is_regular_file(path) || fs::file_size(path) != wanted.size) return false;
  const MappedFile file(path);
  return wanted.digest == (wanted.is_large ? sha256_hex(file.bytes()) : blob_id(file.bytes(), ObjectFormat::sha1));
}

// One commit of one model.
class HubCommit {
 public:
  HubCommit(std::string name, std::string_view revision) : name_(std::move(name)) {
    while (endpoint_.ends_with('/')) endpoint_.pop_back();
    try {
      id_ = json_at(fmt::format("api/models/{}/revision/{}", name_, percent_encode(revision))).at("sha");
      for (const auto& entry :
           json_at(fmt::format("api/models/{}/tree/{}?recursive=true", name_, percent_encode(id_)))) {
        if (entry.at("type") != "file") continue;
        const bool is_large = entry.contains("lfs");
        files_[entry.at("path")] = {entry.at("size"), is_large, (is_large ? entry["lfs"] : entry).at("oid")};
      }
    } catch (const nlohmann::json::exception&) {
      throw Error(parse_url(endpoint_).origin() + " does not answer as a model hub does");
    } catch (const Error& error) {
      throw Error(
          fmt::format("{}\nCheck the name and the network. A private or gated model needs HF_TOKEN", error.what()));
    }
  }

  const std::string& id() const { return id_; }
  bool has(const std::string& path) const { return files_.contains(path); }
  const HubFile& at(const std::string& path) const {
    if (!has(path)) throw Error(fmt::format("{} has no {}, which rcg needs", name_, path));
    return files_.at(path);
  }

  void save(const std::string& path, const fs::path& destination, const PullProgress& progress) const {
    const HubFile& wanted = at(path);
    const auto unsound = [&] {
      return Error(fmt::format("{} of {} does not match its published digest; pull it again", path, name_));
    };
    fs::create_directories(destination.parent_path());
    std::ofstream file(destination, std::ios::binary);
    const auto require_written = [&] {
      if (!file) throw Error(fmt::format("cannot write {}; is the disk full?", destination.string()));
    };
    std::uint64_t done = 0;
    try {
      download(request_for(fmt::format("{}/resolve/{}/{}", name_, percent_encode(id_), path)),
               [&](std::string_view piece) {
                 if ((done += piece.size()) > wanted.size) throw unsound();
                 file << piece;
                 require_written();
                 progress(path, done, wanted.size);
               });
      file.close();
      require_written();
      if (!is_intact(destination, wanted)) throw unsound();
    } catch (...) {
      fs::remove(destination);
      throw;
    }
  }

 private:
  HttpRequest request_for(const std::string& path) const {
    HttpRequest request{.url = endpoint_ + '/' + path};
    // libcurl drops this header on a redirect to another host.
    if (const auto token = env_value("HF_TOKEN")) request.headers["authorization"] = "Bearer " + *token;
    return request;
  }

  nlohmann::json json_at(const std::string& path) const {
    std::string body;
    download(request_for(path), [&](std::string_view piece) { body += piece; });
    return nlohmann::json::parse(body);
  }

  std::string endpoint_ = env_value("HF_ENDPOINT").value_or("https://huggingface.co");
  std::string name_;
  std::string id_;
  std::map<std::string, HubFile> files_;
};

std::string weights_in(const HubCommit& commit, const std::string& name, const fs::path& config_file) {
  const auto config = nlohmann::json::parse(MappedFile(config_file).bytes(), nullptr, false);
  const bool is_built_in = onnx::is_built_in(config);
  for (const std::string path : kWeightFiles) {
    if (commit.has(path) && (is_built_in || path.ends_with(".onnx"))) return path;
  }
  throw Error(
      fmt::format("{} has no weights that rcg can run: model.safetensors for BERT or DeBERTa-v3, or else "
                  "onnx/model.onnx",
                  name));
}

std::string_view usual_revision(std::string_view name) {
  for (const HubModel& model : {kDefaultEmbedder, kDefaultJudge}) {
    if (pulled_folder(model.name) == pulled_folder(name)) return model.revision;
  }
  return "main";
}

}  // namespace

Pull pull_model(std::string_view name, const PullProgress& progress) {
  if (name.starts_with("local:")) name.remove_prefix(name.find(':') + 1);
  const std::size_t at = name.find('@');
  Pull pull{{.name = std::string(name.substr(0, at)), .folder = pulled_folder(name.substr(0, at))}};
  PulledModel& model = pull.model;
  const HubCommit commit(model.name, at == std::string_view::npos ? usual_revision(name) : name.substr(at + 1));
  model.revision = commit.id();

  fs::create_directories(model.folder);
  // A second pull of the model waits here, and then finds the files.
  const FolderLock lock(model.folder, FolderLock::Mode::exclusive, kLongestDownload);

  // New files wait here until all have come, which also lets a later pull go on from a failed one.
  const fs::path staging = model.folder / ".incoming";
  std::map<std::string, fs::path> fetched;
  const auto fetch = [&](const std::string& path) {
    const HubFile& wanted = commit.at(path);
    model.bytes += wanted.size;
    const bool is_current = is_intact(model.folder / path, wanted);
    if (!is_current && !is_intact(staging / path, wanted)) {
      commit.save(path, staging / path, progress);
      pull.bytes_downloaded += wanted.size;
    }
    return fetched[path] = (is_current ? model.folder : staging) / path;
  };
  const std::string weights = weights_in(commit, model.name, fetch(kConfigFile));
  fetch(kTokeniserFile);
  for (const char* path : {kModulesFile, kPoolingFile, kLengthFile}) {
    if (commit.has(path)) fetch(path);
  }
  fetch(weights);

  for (const char* path :
       {kModulesFile, kPoolingFile, kLengthFile, kWeightFiles[0], kWeightFiles[1], kWeightFiles[2]}) {
    if (!fetched.contains(path)) fs::remove(model.folder / path);
  }
  for (const auto& [path, place] : fetched) {
    fs::create_directories((model.folder / path).parent_path());
    fs::rename(place, model.folder / path);
  }
  fs::remove_all(staging);
  write_manifest(model);
  return pull;
}

}  // namespace rcg::providers
