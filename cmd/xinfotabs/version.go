package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version is what --version prints. Go stamps a build in a git clone with its tag, or else with
// its commit's time and hash.
func version() string {
	release := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		release = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", release, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
