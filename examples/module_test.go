// Package examples tests the library as another module sees it.
package examples

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// blocks gives the manual's fenced blocks in a language.
func blocks(t *testing.T, language string) (all []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(read(t, "../docs/library.md"), -1) {
		all = append(all, match[1])
	}
	if all == nil {
		t.Fatalf("the manual has no %s block", language)
	}
	return all
}

func TestTheManualShowsTheProgramsOwnCode(t *testing.T) {
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	names, _ := filepath.Glob("row/*.go")
	program := ""
	for _, name := range names {
		program += words(read(t, name))
	}
	for _, block := range blocks(t, "go") {
		for part := range strings.SplitSeq(block, "// ...") {
			if !strings.Contains(program, words(part)) {
				t.Errorf("examples/row does not have:\n%s", part)
			}
		}
	}
}

// figures hides the scores, whose last digit may differ between processors.
var figures = regexp.MustCompile(`\((\w+) -?\d+\.\d+\)`)

func TestTheManualsCommandsWorkInAnEmptyModule(t *testing.T) {
	clone, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	shell := exec.CommandContext(t.Context(), "sh", "-ec", strings.Join(blocks(t, "sh"), ""))
	shell.Dir, shell.Env = t.TempDir(), append(os.Environ(), "CLONE="+clone, "GOWORK=off")
	output, err := shell.CombinedOutput()
	got := figures.ReplaceAllString(string(output), "$1")
	if want := figures.ReplaceAllString(blocks(t, "text")[0], "$1"); err != nil || !strings.Contains(got, want) || !strings.Contains(got, "--- PASS: TestPhrasebookConforms") {
		t.Errorf("%v\n%s\nwant:\n%s", err, output, want)
	}
}
