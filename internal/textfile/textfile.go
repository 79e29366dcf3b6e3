// Package textfile turns the bytes of users' files into text.
package textfile

import (
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, or UTF-16 that starts with a byte order mark. The text has no such mark,
// and its lines end in "\n". A string that is so already is not copied. Errors call the input name.
func Decode[T string | []byte](name string, data T) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	number := 0
	for line := range strings.Lines(text) {
		number++
		// NUL is valid UTF-8, but only binary files and unmarked UTF-16 hold it.
		if !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return "", fmt.Errorf("%s, line %d: not UTF-8 text; save it as UTF-8", name, number)
		}
	}
	return text, nil
}

// Read gives the text of a file, as Decode does.
func Read(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return Decode(path, data)
}

// Lines splits decoded text into lines without their ends. The last needs no end.
func Lines(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines
}

// A Numbered text tells the line of a place in it. It is quick for places that are asked about in order.
type Numbered struct {
	Text string
	// breaks counts those in the text before counted.
	breaks, counted int
}

// Line counts from 1.
func (n *Numbered) Line(offset int) int {
	if offset = min(offset, len(n.Text)); offset < n.counted {
		n.breaks, n.counted = 0, 0
	}
	n.breaks, n.counted = n.breaks+strings.Count(n.Text[n.counted:offset], "\n"), offset
	return n.breaks + 1
}
