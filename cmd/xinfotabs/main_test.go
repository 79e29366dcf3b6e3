package main

import (
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"xinfotabs/internal/engine/hub/hubtest"
	"xinfotabs/translate/translatetest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"xinfotabs": main}) }

// scriptCommands holds the commands that scripts may use besides the standard ones.
// Other test files may add to it in init.
var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	"served": served,
	"hub":    startHub,
	"exits":  exits,
	"isjson": isJSON,
}

// TestScripts runs each script with the machine's model caches, and with $SERVER set to a
// translation server of its own: $SERVER speaks EasyNMT and $SERVER/v1 OpenAI's chat.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		Cmds:                scriptCommands,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			for _, variable := range os.Environ() {
				name, value, _ := strings.Cut(variable, "=")
				if reachesModels(name) {
					env.Setenv(name, value)
				}
			}
			server := translatetest.Start()
			env.Defer(server.Close)
			env.Values["server"] = server
			env.Setenv("SERVER", server.URL)
			testdata, err := filepath.Abs("../../testdata")
			env.Setenv("TESTDATA", testdata)
			return err
		},
	})
}

// reachesModels picks the variables that locate the hub and the caches.
func reachesModels(name string) bool {
	name = strings.ToUpper(name)
	for _, prefix := range []string{"HF_", "XINFOTABS_", "XDG_", "SSL_", "HOME", "USERPROFILE", "LOCALAPPDATA"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return strings.HasSuffix(name, "_PROXY")
}

// served prints each text that $SERVER has translated so far, a line each.
func served(ts *testscript.TestScript, _ bool, _ []string) {
	for _, text := range ts.Value("server").(*translatetest.Server).Texts() {
		_, _ = fmt.Fprintln(ts.Stdout(), text)
	}
}

// startHub takes pairs of NAME FOLDER, and turns the script to a hub with only those, and empty caches.
func startHub(ts *testscript.TestScript, _ bool, args []string) {
	folders := map[string]string{}
	for ; len(args) >= 2; args = args[2:] {
		folders[args[0]] = ts.MkAbs(args[1])
	}
	server := httptest.NewServer(hubtest.New(folders))
	ts.Defer(server.Close)
	for name, value := range hubtest.Environment(server.URL, ts.MkAbs("caches")) {
		ts.Setenv(name, value)
	}
}
