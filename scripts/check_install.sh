#!/bin/bash
# Installs xinfotabs from a clone of a git URL, and from this machine's archive in dist/.
# Each binary must then build the sample outside any checkout, with empty caches.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# A repository of the working tree, so that changes are checked before they are committed.
export GIT_DIR=$scratch/origin.git
git init -q --bare
git --work-tree=. add -A
git --work-tree=. -c user.name=check -c user.email=check@example.invalid commit -q -m Check
unset GIT_DIR
git clone -q "file://$scratch/origin.git" "$scratch/clone"
commit=$(git -C "$scratch/clone" rev-parse --short HEAD)
GOBIN=$scratch/installed make -s -C "$scratch/clone" install
rm -rf "$scratch/clone"
"$scratch/installed/xinfotabs" --version | grep -F "$commit"

name=xinfotabs-$(go env GOOS)-$(go env GOARCH)
(cd dist && shasum -a 256 -c SHA256SUMS)
tar -xzf "dist/$name.tar.gz" -C "$scratch"

for binary in installed "$name"; do
	cd "$(mktemp -d "$scratch/home.XXXX")"
	HOME=$PWD XDG_CACHE_HOME=$PWD/cache HF_HOME=$PWD/hub HF_HUB_CACHE=$PWD/hub XINFOTABS_CACHE=$PWD/cache \
		"$scratch/$binary/xinfotabs" build "$scratch/$name/testdata/sample" --split dev --to de --out out \
		--model google-t5/t5-small --preset fast --scores multilingual
	test -s out/de/dev.parquet
done
