package linearize

import (
	"regexp"
	"strings"
)

// pipes matches the separator, also as models write it in Chinese and Japanese.
var pipes = regexp.MustCompile(`[|｜]`)

func hasPipe(text string) bool { return strings.Contains(text, "|") || strings.Contains(text, "｜") }

// A Frame is the headings in front of a text. Blank ones are left out.
type Frame []string

// String is the headings, each followed by a pipe: `Album | Producer |`.
// For a translated frame this is the prefix to force on a decoder.
func (f Frame) String() string {
	var parts []string
	for _, heading := range f {
		// A heading is thrown away after translation, so its own marks need not survive.
		if hasQuote(heading) || hasPipe(heading) {
			heading = pipes.ReplaceAllString(quotes.ReplaceAllString(heading, ""), "/")
		}
		if words := strings.Fields(heading); len(words) > 0 {
			parts = append(append(parts, words...), "|")
		}
	}
	return strings.Join(parts, " ")
}

// cut removes the translated frame from the start of a reply.
func (f Frame) cut(reply, prefix string) (string, error) {
	if text, forced := strings.CutPrefix(reply, prefix); forced && prefix != "" {
		return text, nil
	}
	for range strings.Count(f.String(), "|") {
		at := pipes.FindStringIndex(reply)
		if at == nil {
			return "", ErrFrame
		}
		reply = reply[at[1]:]
	}
	return reply, nil
}

// readPipes leaves a reply with exactly the pipes of the line's text.
func (l Line) readPipes(reply string) (string, error) {
	if !hasPipe(l.Text) && !hasPipe(reply) {
		return reply, nil
	}
	own := pipes.FindAllString(l.Text, -1)
	parts := pipes.Split(reply, -1)
	switch {
	case len(parts) == len(own)+1:
		var text strings.Builder
		for i, pipe := range own {
			text.WriteString(parts[i] + pipe)
		}
		return text.String() + parts[len(own)], nil
	case len(own) > 0:
		return "", ErrMarks
	case l.Frame.String() == "":
		return strings.Join(strings.Fields(strings.Join(parts, " ")), " "), nil
	case !hasWords(strings.Join(parts[1:], "")):
		return parts[0], nil
	}
	// With a pipe too many, there is no telling the text from a repeat of its frame.
	return "", ErrFrame
}
