#!/usr/bin/env bash
# Builds the program into DIR/bin, with all that it reads at run time in DIR/share.
# The archive, the Debian package and the image are each made from this tree.
set -euo pipefail
dir=$(realpath -m "${1:?usage: stage.sh DIR VERSION}")
version=${2:?usage: stage.sh DIR VERSION}
cd "$(dirname "$0")/.."

font=/usr/share/fonts/truetype/wqy/wqy-microhei.ttc
[ -f "$font" ] || { echo "stage.sh: install fonts-wqy-microhei first, since the release carries it" >&2; exit 1; }

go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$dir/bin/crisis" ./cmd/crisis

jieba=$(go list -m -f '{{.Dir}}' github.com/yanyiwu/gojieba)
install -Dm644 -t "$dir/share/crisis/dict" "$jieba"/deps/cppjieba/dict/*.utf8 "$jieba/LICENSE"
install -Dm644 "$font" "$dir/share/crisis/font/chinese.ttc"
install -Dm644 /usr/share/doc/fonts-wqy-microhei/copyright "$dir/share/crisis/font/LICENSE"

install -Dm644 -t "$dir/share/doc/crisis" README.md README.zh.md CHANGELOG.md CONTRIBUTING.md LICENSE .env.example
install -Dm644 -t "$dir/share/doc/crisis/deploy" deploy/slack-manifest.yaml
cp -r docs "$dir/share/doc/crisis/"

mkdir -p "$dir"/share/{bash-completion/completions,zsh/vendor-completions,fish/vendor_completions.d}
"$dir/bin/crisis" completion bash >"$dir/share/bash-completion/completions/crisis"
"$dir/bin/crisis" completion zsh >"$dir/share/zsh/vendor-completions/_crisis"
"$dir/bin/crisis" completion fish >"$dir/share/fish/vendor_completions.d/crisis.fish"
