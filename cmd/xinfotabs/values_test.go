package main

import (
	"strings"
	"testing"
)

func TestAListReplacesItsDefaultAndAddsUp(t *testing.T) {
	// A semicolon parts the repeats of the flag, and "" stands for a refusal.
	for given, want := range map[string]string{
		"b": "b", "b;a": "b,a", " B , a,b": "b,a", "none;none": "none",
		"none,a": "", "a;none": "", "a,": "", "c": "", " ": "",
	} {
		flag := choices(&[]string{"a"}, []string{"a", "b"}, "none")
		var got string
		for text := range strings.SplitSeq(given, ";") {
			if got = ""; flag.Set(text) != nil {
				break
			}
			got = flag.String()
		}
		if got != want {
			t.Errorf("%q gives %q, not %q", given, got, want)
		}
	}
}
