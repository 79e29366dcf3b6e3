//go:build external && unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// completions are typed before a tab, in a folder that has only data/ and data.tsv.
var completions = map[string]string{
	"buil":                         "build",
	"build --dry":                  "build --dry-run",
	"build --to de,fr --layout se": "build --to de,fr --layout semtabfacts",
	"build --scores=risk,b":        "build --scores=risk,bertscore",
	"score --scorer bert":          "score --scorer bertscore=",
	"report da":                    "report data/",
	"build --glossary data.":       "build --glossary data.tsv",
}

func inShell(t *testing.T, input string, args ...string) string {
	t.Helper()
	shell := exec.Command(args[0], args[1:]...)
	shell.Dir, shell.Stdin = t.TempDir(), strings.NewReader(input)
	shell.Env = append(os.Environ(), "HOME="+t.TempDir(), "TERM=xterm")
	if err := errors.Join(os.Mkdir(filepath.Join(shell.Dir, "data"), 0o777), os.WriteFile(filepath.Join(shell.Dir, "data.tsv"), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	// A session of its own keeps an interactive shell from taking the terminal that runs the tests.
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, err := shell.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

func TestBashCompletesALineAtATab(t *testing.T) {
	for typed, want := range completions {
		// Control-A goes to the start of the line, where echo keeps it from running.
		keys := ". /usr/share/bash-completion/bash_completion\nsource <(xinfotabs completion bash)\nxinfotabs " + typed + "\t\x01echo \n"
		if got := inShell(t, keys, "bash", "--norc", "-i"); got != "xinfotabs "+want {
			t.Errorf("%q became %q", typed, got)
		}
	}
}
