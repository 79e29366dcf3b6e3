package textfile

import (
	"slices"
	"strings"
	"testing"
)

func TestEveryWayOfSavingGivesTheSameLines(t *testing.T) {
	want := []string{"Öl", "", "b"}
	for name, data := range map[string]string{
		"plain":       "Öl\n\nb\n",
		"no last end": "Öl\n\nb",
		"BOM, CRLF":   "\xef\xbb\xbfÖl\r\n\r\nb\r\n",
		"CR":          "Öl\r\rb\r",
		"UTF-16LE":    "\xff\xfe\xd6\x00l\x00\r\x00\n\x00\n\x00b\x00",
		"UTF-16BE":    "\xfe\xff\x00\xd6\x00l\x00\n\x00\n\x00b",
	} {
		text, err := Decode(name, data)
		if got := Lines(text); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestOtherEncodingsAreRefusedByLine(t *testing.T) {
	for name, data := range map[string]string{
		"Latin-1":           "a\n\xd6l\n",
		"Latin-1 after BOM": "\xef\xbb\xbfa\n\xd6l\n",
		"UTF-16, no mark":   "a\nb\x00c\x00",
	} {
		_, err := Decode("in.txt", []byte(data))
		if err == nil || !strings.Contains(err.Error(), "in.txt, line 2") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
