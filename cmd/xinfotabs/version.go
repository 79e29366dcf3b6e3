package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// stamped is set by the Makefile. A plain go build has only what Go itself records.
var stamped string

// version is what --version prints.
func version() string {
	recorded := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		recorded = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", cmp.Or(stamped, recorded), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
