"""A stand-in for the four model services, on loopback. It refuses the requests that the real ones refuse."""

import hashlib
import hmac
import json
import re
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

KEY = "test-key-0123456789"
AWS_KEY_ID = "TESTKEYID0123"
AWS_SECRET = "test-secret/0123456789"
INPUT_TOKENS, OUTPUT_TOKENS = 100, 10
FINISHED = {"anthropic": "end_turn", "openai": "stop", "ollama": "stop", "bedrock": "end_turn"}
PROVIDERS = list(FINISHED)


@dataclass
class Request:
    method: str
    path: str
    headers: dict
    raw: bytes

    @property
    def body(self):
        return json.loads(self.raw)

    @property
    def provider(self):
        starts = {"/v1/messages": "anthropic", "/v1/": "openai", "/api/": "ollama", "/model/": "bedrock"}
        return next((name for start, name in starts.items() if self.path.startswith(start)), None)

    @property
    def is_embedding(self):
        return self.path.endswith(("/embeddings", "/embed", "/invoke"))

    @property
    def texts(self):
        return self.body.get("input") or [self.body["inputText"]]

    @property
    def system(self):
        system = self.body.get("system") or self.body["messages"][0]["content"]
        return system if isinstance(system, str) else system[0]["text"]

    @property
    def data(self):
        content = self.body["messages"][-1]["content"]
        return json.loads(content if isinstance(content, str) else content[0]["text"])

    @property
    def schema(self):
        body = self.body
        if "toolConfig" in body:
            return body["toolConfig"]["tools"][0]["toolSpec"]["inputSchema"]["json"]
        return {
            "anthropic": lambda: body["output_config"]["format"]["schema"],
            "openai": lambda: body["response_format"]["json_schema"]["schema"],
            "ollama": lambda: body["format"],
            "bedrock": lambda: json.loads(body["outputConfig"]["textFormat"]["structure"]["jsonSchema"]["schema"]),
        }[self.provider]()


@dataclass
class Response:
    status: int = 200
    body: object = ""
    headers: dict = field(default_factory=dict)
    cut: bool = False  # close the connection halfway through the body


def error(status, message="trouble", headers=None):
    return Response(status, {"error": {"message": message}}, headers or {})


def completion(request, answer, stop=None):
    """`answer`, a text or a JSON value, as the service of `request` sends it."""
    text = answer if isinstance(answer, str) else json.dumps(answer)
    stop = stop or FINISHED[request.provider]
    block = {"toolUse": {"input": answer}} if "toolConfig" in request.body else {"text": text}
    forms = {
        "anthropic": {
            "content": [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": text}],
            "stop_reason": stop,
            "usage": {"input_tokens": INPUT_TOKENS, "output_tokens": OUTPUT_TOKENS},
        },
        "openai": {
            "choices": [{"message": {"content": text, "refusal": None}, "finish_reason": stop}],
            "usage": {"prompt_tokens": INPUT_TOKENS, "completion_tokens": OUTPUT_TOKENS},
        },
        "ollama": {
            "message": {"content": text},
            "done_reason": stop,
            "prompt_eval_count": INPUT_TOKENS,
            "eval_count": OUTPUT_TOKENS,
        },
        "bedrock": {
            "output": {"message": {"content": [{"reasoningContent": {}}, block]}},
            "stopReason": "tool_use" if "toolUse" in block else stop,
            "usage": {"inputTokens": INPUT_TOKENS, "outputTokens": OUTPUT_TOKENS},
        },
    }
    return Response(body=forms[request.provider])


def embeddings(request, vectors):
    forms = {
        "openai": {"data": [{"index": i, "embedding": vector} for i, vector in enumerate(vectors)][::-1]},
        "ollama": {"embeddings": vectors},
        "bedrock": {"embedding": vectors[0], "inputTextTokenCount": 5},
    }
    return Response(body=forms[request.provider])


def aws_signature(request, secret, region, names):
    def sha256(data):
        return hashlib.sha256(data).hexdigest()

    time = request.headers["x-amz-date"]
    lines = [f"{name}:{request.headers[name]}" for name in names]
    canonical = "\n".join([request.method, quote(request.path), "", *lines, "", ";".join(names), sha256(request.raw)])
    scope = [time[:8], region, "bedrock", "aws4_request"]
    key = f"AWS4{secret}".encode()
    for part in [*scope, "\n".join(["AWS4-HMAC-SHA256", time, "/".join(scope), sha256(canonical.encode())])]:
        key = hmac.digest(key, part.encode(), "sha256")
    return key.hex()


def is_authorised(request):
    given = request.headers.get("authorization", "")
    if request.provider == "anthropic":
        return request.headers.get("x-api-key") == KEY
    if request.provider != "bedrock" or given.startswith("Bearer"):
        return given in ("", f"Bearer {KEY}")
    credential = rf"{AWS_KEY_ID}/\d{{8}}/(.+)/bedrock/aws4_request"
    match = re.fullmatch(f"AWS4-HMAC-SHA256 Credential={credential}, SignedHeaders=(.+), Signature=(.+)", given)
    if not match:
        return False
    names = match[2].split(";")
    unsigned = [name for name in request.headers if name.startswith(("x-amz", "host")) and name not in names]
    return not unsigned and match[3] == aws_signature(request, AWS_SECRET, match[1], names)


def is_portable(schema):
    """Whether every service enforces it: closed objects, all fields required, and no bounds."""
    if schema["type"] == "object":
        fields = schema["properties"]
        closed = schema["additionalProperties"] is False and schema["required"] == list(fields)
        return closed and all(map(is_portable, fields.values()))
    if schema["type"] == "array":
        return set(schema) == {"type", "items"} and is_portable(schema["items"])
    return set(schema) <= {"type", "enum"}


def objection_to(request):
    body = request.body
    if request.headers.get("content-type") != "application/json":
        return "not JSON"
    if request.provider == "ollama" and (body.get("truncate", True) or body.get("stream", not request.is_embedding)):
        return "the stand-in neither streams nor truncates"
    if request.is_embedding:
        return None if all(request.texts) else "an input is empty"
    if request.provider == "anthropic":
        if "anthropic-version" not in request.headers or "max_tokens" not in body:
            return "a required field is missing"
        if {"temperature", "top_p", "top_k", "tool_choice"} & set(body):
            return "a field is not supported"
    if body.get("response_format") == {"type": "json_object"}:
        return None
    return None if is_portable(request.schema) else "the schema is not supported"


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.do_POST()

    def do_POST(self):
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.respond(Request(self.command, self.path, headers, raw))
        body = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
        self.close_connection = response.cut
        self.send_response(response.status)
        for name, value in {"Content-Length": len(body), **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if response.cut else body)

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """`answer` plays the language model and `embed` the embedder. If `intercept` returns a Response, that is sent."""

    def __init__(self, answer, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.answer = answer
        self.embed = lambda _: [3.0, 4.0]
        self.intercept = lambda _: None
        self.listing = None  # a Response, in place of the list of models
        self.version = 1
        self.requests = []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        if not self.closing.is_set():
            super().handle_error(request, client_address)

    @property
    def calls(self):
        return [request for request in self.requests if request.method == "POST"]

    def respond(self, request):
        self.requests.append(request)
        if request.provider is None:
            return Response(404, "<html>Not found</html>")
        if request.method == "GET":
            models = [{"name": name, "digest": f"{self.version:x}" * 64} for name in ("m:latest", "e:latest")]
            data = [{"id": "m", "meta": {"size": self.version}}]
            return self.listing or Response(body={"models": models} if request.provider == "ollama" else {"data": data})
        if not is_authorised(request):
            return error(401, f"wrong key {request.headers.get('x-api-key') or request.headers.get('authorization')}")
        if objection := objection_to(request):
            return error(400, objection)
        if response := self.intercept(request):
            return response
        if request.is_embedding:
            return embeddings(request, [self.embed(text) for text in request.texts])
        return completion(request, self.answer(request))
