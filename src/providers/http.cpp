#include "rcg/providers/http.hpp"

#include <fmt/format.h>

#include <array>
#include <exception>
#include <memory>

#include "providers/curl.hpp"
#include "rcg/process/process.hpp"
#include "rcg/support/error.hpp"
#include "rcg/support/text.hpp"

namespace rcg::providers {
namespace {

constexpr std::size_t kLargestResponse = 64 << 20;
constexpr long kConnectTimeoutMs = 15'000;

HttpResponse::Fault fault_of(CURLcode code) {
  switch (code) {
    case CURLE_OK:
      return HttpResponse::Fault::none;
    case CURLE_OPERATION_TIMEDOUT:
      return HttpResponse::Fault::timed_out;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_PEER_FAILED_VERIFICATION:
      return HttpResponse::Fault::unreachable;
    default:
      return HttpResponse::Fault::broken;
  }
}

// Each thread keeps its handle, and with it the open connections.
CURL* fresh_handle() {
  thread_local const std::unique_ptr<CURL, decltype(Curl::easy_cleanup)> handle(libcurl().easy_init(),
                                                                                libcurl().easy_cleanup);
  libcurl().easy_reset(handle.get());
  return handle.get();
}

class Transfer {
 public:
  Transfer(const HttpRequest& request, std::function<void(std::string_view)> write) : write_(std::move(write)) {
    const std::string host = parse_url(request.url).host;
    if (host == "localhost" || host == "127.0.0.1" || host == "[::1]") set(CURLOPT_PROXY, "");
    set(CURLOPT_URL, request.url.c_str());
    set(CURLOPT_USERAGENT, "rcg/" RCG_VERSION);
    set(CURLOPT_NOSIGNAL, 1L);
    set(CURLOPT_CONNECTTIMEOUT_MS, kConnectTimeoutMs);
    set(CURLOPT_ERRORBUFFER, cause_.data());
    if (const auto bundle = env_value("SSL_CERT_FILE")) set(CURLOPT_CAINFO, bundle->c_str());
    for (const auto& [name, value] : request.headers) {
      headers_ = libcurl().slist_append(headers_, fmt::format("{}: {}", name, value).c_str());
    }
    set(CURLOPT_HTTPHEADER, headers_);
    if (request.body) {
      set(CURLOPT_POSTFIELDS, request.body->data());
      set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request.body->size()));
    }
    set(CURLOPT_HEADERFUNCTION, &on_header);
    set(CURLOPT_HEADERDATA, this);
    set(CURLOPT_WRITEFUNCTION, &on_body);
    set(CURLOPT_WRITEDATA, this);
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() { libcurl().slist_free_all(headers_); }

  template <class Value>
  void set(CURLoption option, Value value) {
    libcurl().easy_setopt(handle_, option, value);
  }

  HttpResponse perform() {
    const CURLcode code = libcurl().easy_perform(handle_);
    if (thrown_) std::rethrow_exception(thrown_);
    libcurl().easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &response_.status);
    response_.fault = fault_of(code);
    if (code != CURLE_OK) response_.cause = cause_[0] != '\0' ? cause_.data() : libcurl().easy_strerror(code);
    return std::move(response_);
  }

 private:
  static std::size_t on_header(const char* data, std::size_t /*always_one*/, std::size_t size, void* self) {
    const std::string_view line(data, size);
    if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
      static_cast<Transfer*>(self)->response_.headers[ascii_lower(line.substr(0, colon))] =
          trim(line.substr(colon + 1));
    }
    return size;
  }

  static std::size_t on_body(const char* data, std::size_t /*always_one*/, std::size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    try {
      transfer.write_({data, size});
      return size;
    } catch (...) {  // it must not unwind through libcurl
      transfer.thrown_ = std::current_exception();
      return 0;
    }
  }

  CURL* handle_ = fresh_handle();
  curl_slist* headers_ = nullptr;
  std::function<void(std::string_view)> write_;
  std::array<char, CURL_ERROR_SIZE> cause_{};
  std::exception_ptr thrown_;
  HttpResponse response_;
};

}  // namespace

HttpResponse send(const HttpRequest& request) {
  std::string body;
  Transfer transfer(request, [&](std::string_view piece) {
    if (body.size() > kLargestResponse) throw Error(parse_url(request.url).origin() + " sends a reply without end");
    body += piece;
  });
  transfer.set(CURLOPT_TIMEOUT_MS, static_cast<long>(request.timeout.count()));
  HttpResponse response = transfer.perform();
  response.body = std::move(body);
  return response;
}

void download(const HttpRequest& request, const std::function<void(std::string_view)>& write) {
  Transfer transfer(request, write);
  transfer.set(CURLOPT_FOLLOWLOCATION, 1L);
  transfer.set(CURLOPT_MAXREDIRS, 10L);
  transfer.set(CURLOPT_FAILONERROR, 1L);
  transfer.set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  transfer.set(CURLOPT_LOW_SPEED_TIME,
               static_cast<long>(std::chrono::ceil<std::chrono::seconds>(request.timeout).count()));
  const HttpResponse response = transfer.perform();
  if (response.fault == HttpResponse::Fault::none && response.status == 200) return;
  const Url url = parse_url(request.url);
  throw Error(fmt::format("cannot download {}{}: {}", url.origin(), url.path,
                          response.status > 200 ? fmt::format("HTTP {}", response.status) : response.cause));
}

Url parse_url(const std::string& url) {
  const Curl& curl = libcurl();
  const std::unique_ptr<CURLU, decltype(Curl::url_cleanup)> parsed(curl.url(), curl.url_cleanup);
  curl.url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0);
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl.url_get(parsed.get(), which, &text, CURLU_NO_DEFAULT_PORT);
    const std::unique_ptr<char, decltype(Curl::free)> owner(text, curl.free);
    return std::string(text != nullptr ? text : "");
  };
  Url result{part(CURLUPART_SCHEME), part(CURLUPART_HOST), part(CURLUPART_PORT), part(CURLUPART_PATH)};
  // The address is not quoted, as it may hold a password.
  if (result.scheme != "http" && result.scheme != "https")
    throw Error("an endpoint must be an http:// or https:// URL");
  return result;
}

}  // namespace rcg::providers
