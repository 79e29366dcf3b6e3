package linearize

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const quoteSigns = `"“”„‟«»‹›「」『』《》〝〞〟＂`

var (
	quoteSpellings = []string{"''", "``", "&quot;"}
	// quotes matches a double quote in any of the forms that models give it.
	quotes = regexp.MustCompile("[" + quoteSigns + "]|" + strings.Join(quoteSpellings, "|"))
	// singleQuoted matches a phrase in single quotes. Marks inside words are apostrophes.
	singleQuoted = regexp.MustCompile(`(?:^|[\s\pZ(])(['‘‚])[\pL\pN](?:[^'‘’]|['’]\pL)*(['‘’])(?:$|[^\pL\pN])`)
	// closingPunctuation matches the start of a text that takes no space before it.
	closingPunctuation = regexp.MustCompile(`^[.,)\]]`)
)

// hasQuote does without the pattern, which is slow.
func hasQuote(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r == '"' || r >= '«' && strings.ContainsRune(quoteSigns, r) }) ||
		slices.ContainsFunc(quoteSpellings, func(spelling string) bool { return strings.Contains(text, spelling) })
}

// singleQuotes finds the marks around each phrase in single quotes.
func singleQuotes(text string) [][]int {
	if opening := strings.Count(text, "'") + strings.Count(text, "‘") + strings.Count(text, "‚"); opening == 0 || opening+strings.Count(text, "’") < 2 {
		return nil
	}
	var marks [][]int
	for from := 0; ; {
		at := singleQuoted.FindStringSubmatchIndex(text[from:])
		if at == nil {
			return marks
		}
		marks = append(marks, []int{from + at[2], from + at[3]}, []int{from + at[4], from + at[5]})
		from += at[5]
	}
}

// between gives the parts of a text around marks.
func between(text string, marks [][]int) []string {
	var parts []string
	done := 0
	for _, mark := range marks {
		parts, done = append(parts, text[done:mark[0]]), mark[1]
	}
	return append(parts, text[done:])
}

func (l Line) quoted() string {
	if len(l.Names) == 0 || hasQuote(l.Text) || singleQuotes(l.Text) != nil {
		return l.Text
	}
	var text strings.Builder
	done := 0
	for _, name := range quotable(l.Text, l.Names) {
		text.WriteString(l.Text[done:name.Start] + `"` + name.Of(l.Text) + `"`)
		done = name.End
	}
	return text.String() + l.Text[done:]
}

// readQuotes leaves a reply with exactly the quotes of the line's text.
func (l Line) readQuotes(reply string) (string, error) {
	if hasQuote(l.Text) {
		return restoreQuotes(l.Text, quotes.FindAllStringIndex(l.Text, -1), quotes.Split(reply, -1))
	}
	text := strings.TrimSpace(reply)
	// Taking a quote out may bring two apostrophes together, which is another.
	for hasQuote(text) {
		text = removeQuotes(text)
	}
	switch own, found := singleQuotes(l.Text), singleQuotes(text); {
	case len(found) < len(own):
		// Models often write single quotes as double ones.
		restored, err := restoreQuotes(l.Text, own, quotes.Split(reply, -1))
		if hasQuote(restored) {
			return "", ErrMarks
		}
		return restored, err
	case found != nil && l.quoted() != l.Text:
		return strings.Join(between(text, found), ""), nil
	}
	return text, nil
}

// restoreQuotes joins the parts of a reply with the source's own quotes.
func restoreQuotes(source string, own [][]int, parts []string) (string, error) {
	// Models often stop at a sentence's stop, short of the quote that closes it.
	if _, core, _ := padding(source[own[len(own)-1][0]:]); len(parts) == len(own) && len(own) > 1 && quotes.FindString(core) == core && endsSentence(parts[len(parts)-1]) {
		parts = append(parts, "")
	}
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

func endsSentence(text string) bool {
	return hasWords(text) && unicode.Is(unicode.Sentence_Terminal, lastRune(strings.TrimSpace(text)))
}

// removeQuotes takes out every double quote, with the space that only the quote called for.
func removeQuotes(reply string) string {
	marks := quotes.FindAllStringIndex(reply, -1)
	parts := between(reply, marks)
	text := []byte(parts[0])
	for i, at := range marks {
		mark, next := reply[at[0]:at[1]], parts[i+1]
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
