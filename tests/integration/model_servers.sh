#!/usr/bin/env bash
# Runs tests/providers/live_test.py against a real Ollama and a real llama.cpp server, with small models.
set -euo pipefail

mkdir -p build-tools
tools=$(realpath build-tools)
scratch=$(mktemp -d)
servers=()
finish() {
  local status=$?
  ((status == 0)) || tail -n 10 "$scratch"/*.log >&2 || true
  ((${#servers[@]} == 0)) || kill "${servers[@]}" || true
  wait
  rm -rf "$scratch"
}
trap finish EXIT

# Each gets its own prefix: beside llama.cpp's copy of ggml, Ollama crashes.
install_server() {
  local name=$1 version=$2 program=$3
  [[ ! -x $tools/$name/bin/$program ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "Install micromamba, which fetches $name from conda-forge." >&2
    exit 2
  fi
  micromamba create --quiet --yes --prefix "$tools/$name" --channel conda-forge "$name=$version=cpu*"
}

free_port() {
  python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])'
}

wait_for() {
  curl --fail --silent --output /dev/null --retry 120 --retry-delay 1 --retry-all-errors "$1"
}

# Has Ollama convert a model from the hub, and prints the path of the GGUF file, which llama.cpp can serve too.
# `ollama create` would leave out the file in a subfolder.
add_model() {
  local name=$1 repository=$2 quantisation=$3 file path digest files='{}'
  shift 3
  for file in config.json model.safetensors special_tokens_map.json tokenizer.json tokenizer_config.json "$@"; do
    path=$tools/hub/$repository/$file
    if [[ ! -f $path ]]; then
      curl --fail --silent --show-error --location --retry 3 --create-dirs --output "$path.part" \
        "${HF_ENDPOINT:-https://huggingface.co}/$repository/resolve/main/$file"
      mv "$path.part" "$path"
    fi
    digest=sha256:$(sha256sum "$path" | cut -d' ' -f1)
    curl --fail --silent --show-error --request POST --upload-file "$path" "$ollama/api/blobs/$digest"
    files=$(jq --arg file "$file" --arg digest "$digest" '.[$file] = $digest' <<<"$files")
  done
  jq --arg name "$name" --arg quantize "$quantisation" \
    '{model: $name, files: ., $quantize, parameters: {num_thread: 1}, stream: false}' <<<"$files" |
    curl --fail-with-body --silent --show-error --json @- "$ollama/api/create" >>"$scratch/create.log"
  curl --fail --silent --show-error --json "{\"model\": \"$name\"}" "$ollama/api/show" |
    jq --raw-output .modelfile | sed -n 's/^FROM //p'
}

start_llama_server() {
  local url=$1
  shift
  "$tools/llama.cpp/bin/llama-server" --host 127.0.0.1 --port "${url##*:}" --threads 1 --parallel 1 --ctx-size 4096 \
    --offline "$@" >>"$scratch/llama.log" 2>&1 &
  servers+=($!)
  wait_for "$url/health"
}

shopt -s inherit_errexit
install_server ollama 0.24.0 ollama
install_server llama.cpp 9222 llama-server

ollama=http://127.0.0.1:$(free_port)
HOME=$scratch OLLAMA_MODELS=$scratch/models OLLAMA_HOST=$ollama OLLAMA_NO_CLOUD=1 "$tools/ollama/bin/ollama" serve \
  >"$scratch/ollama.log" 2>&1 &
servers+=($!)
wait_for "$ollama/api/version"
chat_weights=$(add_model chat HuggingFaceTB/SmolLM2-135M-Instruct q8_0)
embedding_weights=$(add_model embed sentence-transformers/all-MiniLM-L6-v2 '' modules.json 1_Pooling/config.json)

llama_chat=http://127.0.0.1:$(free_port)
# The penalty keeps so small a model from repeating itself without end.
start_llama_server "$llama_chat" --model "$chat_weights" --dry-multiplier 1 --dry-penalty-last-n 64
llama_embed=http://127.0.0.1:$(free_port)
start_llama_server "$llama_embed" --model "$embedding_weights" --embeddings --pooling mean

OPENAI_API_KEY='' OLLAMA_API_KEY='' RCG_BINARY=$RCG RCG_LIVE_LLMS='ollama:chat openai:chat' \
  RCG_LIVE_EMBEDDERS='ollama:embed openai:embed' RCG_LIVE_WEAK_MODELS=1 \
  RCG_LIVE_FLAGS="--jobs 1 --timeout 600 --endpoint ollama=$ollama --endpoint openai:chat=$llama_chat
                  --endpoint openai:embed=$llama_embed" \
  python3 -B tests/providers/live_test.py --verbose
