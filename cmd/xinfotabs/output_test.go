package main

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// exits is exec for scripts, with the status that the program must end with first.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(status) != args[0] {
		ts.Fatalf("the status is %d", status)
	}
}

// isJSON wants the last program's output to be so many envelopes, a line each, with snake_case names.
func isJSON(ts *testscript.TestScript, _ bool, args []string) {
	count := 0
	for line := range strings.Lines(ts.ReadFile("stdout")) {
		var read envelope
		decoder := json.NewDecoder(strings.NewReader(line))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&read); err != nil || decoder.More() || read.Version != jsonVersion || read.Result == nil && read.Error == nil {
			ts.Fatalf("%q is no envelope: %v", line, err)
		}
		checkNames(ts, read.Result)
		count++
	}
	if strconv.Itoa(count) != args[0] {
		ts.Fatalf("there are %d lines", count)
	}
}

var snakeCase = regexp.MustCompile(`^[a-z][a-z0-9]*(_[a-z0-9]+)*$`)

func checkNames(ts *testscript.TestScript, value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			checkNames(ts, item)
		}
	case map[string]any:
		for name, item := range value {
			if checkNames(ts, item); !snakeCase.MatchString(name) {
				ts.Fatalf("%q is not snake_case", name)
			}
		}
	}
}

func TestAnInterruptComesBeforeAnyOtherFailure(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := failureOf(ctx, errors.New("the connection was closed")); got != (failure{"interrupted", 130, "interrupted"}) {
		t.Errorf("got %+v", got)
	}
}
