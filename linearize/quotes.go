package linearize

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// quotes matches a double quote in any of the forms that models give it.
	quotes = regexp.MustCompile("[\"“”„‟«»‹›「」『』《》〝〞〟＂]|''|``|&quot;")
	// singleQuoted matches a phrase in single quotes. Marks inside words are apostrophes.
	singleQuoted = regexp.MustCompile(`(^|[\s(])['‘‚]([\pL\pN](?:[^'‘’]|['’]\pL)*)['‘’]($|[^\pL\pN])`)
	// closingPunctuation matches the start of a text that takes no space before it.
	closingPunctuation = regexp.MustCompile(`^[.,)\]]`)
)

func (l Line) quoted() string {
	if quotes.MatchString(l.Text) {
		return l.Text
	}
	var text strings.Builder
	done := 0
	for _, name := range quotable(l.Text, l.Names) {
		text.WriteString(l.Text[done:name.Start] + `"` + l.Text[name.Start:name.End] + `"`)
		done = name.End
	}
	return text.String() + l.Text[done:]
}

// readQuotes leaves a reply with exactly the quotes of the line's text.
func (l Line) readQuotes(reply string) (string, error) {
	if quotes.MatchString(l.Text) {
		return restoreQuotes(l.Text, reply)
	}
	text := strings.TrimSpace(reply)
	// Taking a quote out may bring two apostrophes together, which is another.
	for quotes.MatchString(text) {
		text = removeQuotes(text)
	}
	if l.quoted() != l.Text && !singleQuoted.MatchString(strings.TrimSpace(l.Text)) {
		// Twice, because neighbouring phrases share the space between them.
		for range 2 {
			text = singleQuoted.ReplaceAllString(text, "$1$2$3")
		}
	}
	return text, nil
}

// restoreQuotes writes each of the source's quotes in the place of the reply's.
func restoreQuotes(source, reply string) (string, error) {
	own := quotes.FindAllStringIndex(source, -1)
	parts := quotes.Split(reply, -1)
	if len(parts) != len(own)+1 {
		return "", ErrMarks
	}
	var text strings.Builder
	for i, at := range own {
		// French pads the inside of its quotes.
		before, after := lastRune(source[:at[0]]), firstRune(source[at[1]:])
		if inWord(after) && !inWord(before) {
			parts[i+1] = strings.TrimLeftFunc(parts[i+1], unicode.IsSpace)
		} else if at[0] > 0 && !unicode.IsSpace(before) {
			parts[i] = strings.TrimRightFunc(parts[i], unicode.IsSpace)
		}
		text.WriteString(parts[i] + source[at[0]:at[1]])
	}
	return text.String() + parts[len(own)], nil
}

// removeQuotes takes out every double quote, with the space that only the quote called for.
func removeQuotes(reply string) string {
	marks, parts := quotes.FindAllString(reply, -1), quotes.Split(reply, -1)
	text := []byte(parts[0])
	for i, mark := range marks {
		next := parts[i+1]
		before, after := lastRune(string(text[max(len(text)-4, 0):])), firstRune(next)
		switch {
		case mark == "«" && unicode.IsSpace(after) && (len(text) == 0 || unicode.IsSpace(before) || strings.ContainsRune("(['’/-", before)):
			next = next[len(string(after)):]
		case unicode.IsSpace(before) && (unicode.IsSpace(after) || closingPunctuation.MatchString(next) || mark == "»" && !inWord(after)):
			text = text[:len(text)-len(string(before))]
		case unicode.IsLower(before) && unicode.IsUpper(after):
			text = append(text, ' ')
		}
		text = append(text, next...)
	}
	return string(text)
}
