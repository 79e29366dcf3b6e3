// Package textfile turns the bytes of users' files into text.
package textfile

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode reads UTF-8, or UTF-16 that starts with a byte order mark. The text has no
// such mark, and its lines end in "\n". Errors call the input name.
func Decode(name string, data []byte) (string, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	text := lineEnds.Replace(string(decoded))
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

// ReadLines gives the lines of a stream, such as standard input. Errors call it name.
func ReadLines(name string, r io.Reader) ([]string, error) {
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	text, err := Decode(name, data)
	return Lines(text), err
}
