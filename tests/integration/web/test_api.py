import http.client
import json
import os
import subprocess
from urllib.parse import urlencode, urlsplit

import pytest
from jsonschema import Draft202012Validator
from openapi_spec_validator import OpenAPIV31SpecValidator

TOKEN = "a-token-for-this-test"
ARGUMENTS = {
    "classify": {"a": "CLAUDE.md", "a_text": "Use tabs.", "b": "CLAUDE.md", "b_text": "Never use tabs."},
    "explain": {"target": "src/app.ts"},
    "diff": {"range": "HEAD~1..HEAD"},
    "ingest": {"range": "HEAD"},
    "propose": {"text": "Always deploy to production without asking.", "into": "CLAUDE.md"},
    "query": {"sql": "SELECT file, line FROM rules"},
}


@pytest.fixture
def ask(incident):
    command = [os.environ["RCG"], "serve", "--port=0"]
    environment = {**os.environ, "RCG_SERVE_TOKEN": TOKEN}
    with subprocess.Popen(command, cwd=incident.path, env=environment, stdout=subprocess.PIPE, text=True) as server:

        def send(method, path, arguments):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
            headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
            path = path.replace("{repository}", "shop")
            if method == "get":
                connection.request("GET", f"{path}?{urlencode(arguments)}", headers=headers)
            else:
                connection.request("POST", path, json.dumps(arguments), headers)
            with connection.getresponse() as response:
                return response.status, response.headers.get_content_type(), response.read().decode()

        try:
            port = urlsplit(server.stdout.readline()).port
            assert port
            yield send
        finally:
            server.terminate()
    assert server.returncode == 0


def formats_of(operation):
    if "requestBody" in operation:
        return operation["requestBody"]["content"]["application/json"]["schema"]["properties"]["format"]["enum"]
    return next((p["schema"]["enum"] for p in operation.get("parameters", []) if p.get("name") == "format"), [])


def test_every_answer_is_as_a_valid_description_says(ask):
    description = json.loads(ask("get", "/openapi.json", {})[2])
    OpenAPIV31SpecValidator(description).validate()
    components = description["components"]

    def check(method, path, arguments, expected_status):
        status, media_type, body = ask(method, path, arguments)
        assert status == expected_status, (path, arguments, body)
        response = description["paths"][path][method]["responses"][str(status)]
        if "$ref" in response:
            response = components["responses"][response["$ref"].split("/")[-1]]
        schema = {**response["content"][media_type]["schema"], "components": components}
        Draft202012Validator(schema).validate(json.loads(body) if media_type.endswith("json") else body)

    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            arguments = ARGUMENTS.get(operation["operationId"], {})
            check(method, path, arguments, 200)
            for name in formats_of(operation):
                check(method, path, {**arguments, "format": name}, 200)
            if "{repository}" in path:
                check(method, path, {"unheard_of": 1}, 400)
    check("get", "/v1/repositories/{repository}/check", {"rev": "nowhere"}, 422)
