//go:build external

package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"xinfotabs/internal/testenv"
	"xinfotabs/translate/translatetest"
)

// TestScriptsWithPython runs the scripts that need $PYTHON, with $SCRIPTS set to the project's own.
func TestScriptsWithPython(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/python",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			server := translatetest.Start()
			env.Defer(server.Close)
			root, err := filepath.Abs("../..")
			env.Vars = append(env.Vars, "PYTHON="+testenv.Python(), "SERVER="+server.URL,
				"SCRIPTS="+filepath.Join(root, "scripts"), "TESTDATA="+filepath.Join(root, "testdata"),
				"HOME="+env.WorkDir, "HF_HUB_OFFLINE=1", "OMP_NUM_THREADS=1")
			return err
		},
	})
}
