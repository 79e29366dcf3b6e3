#!/bin/bash
# Builds an archive in dist/ for each target, and their checksums. `make dist` calls it.
# Usage: dist.sh 'OS/ARCH...' [FLAGS OF go build]
set -euo pipefail
cd "$(dirname "$0")/.."

rm -rf dist
mkdir dist
for target in $1; do
	export GOOS=${target%/*} GOARCH=${target#*/}
	name=xinfotabs-$GOOS-$GOARCH
	folder=dist/$name
	go build "${@:2}" -o "$folder/" ./cmd/xinfotabs
	# With the sample, the README's commands work in the unpacked folder.
	tar -c README.md docs testdata/sample | tar -x -C "$folder"

	# The licences of what is linked in ask that their text travels with a binary.
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/xinfotabs | sort -u |
		while read -r module source; do
			printf '\n======== %s\n\n' "$module"
			find "$source" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'unlicense*' -o -iname 'notice*' -o -iname 'copying*' \) -exec cat {} +
		done >"$folder/THIRD-PARTY-LICENCES.txt"

	if [ "$GOOS" = windows ]; then
		(cd dist && zip -qr "$name.zip" "$name")
	else
		tar -czf "$folder.tar.gz" -C dist "$name"
	fi
	rm -r "$folder"
done
cd dist
shasum -a 256 xinfotabs-* | tee SHA256SUMS
