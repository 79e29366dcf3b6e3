package numeral

import (
	"strings"

	"xinfotabs/langs"
)

// A writer puts a passage's dates and amounts into another language.
type writer struct {
	*passage
	to    *locale
	fixed []bool
}

func newWriter(text string, from, to langs.Language) writer {
	p := localeOf(from).scan(text)
	return writer{p, localeOf(to), p.fixedFigures()}
}

// Write gives the text as `to` writes it, if it needs no model: it has only numbers, dates,
// amounts, ages and durations, with punctuation between them.
func Write(text string, from, to langs.Language) (string, bool) {
	w := newWriter(text, from, to)
	var out strings.Builder
	done, found := 0, false
	for i := 0; i < len(w.tokens); {
		t := w.at(i)
		written, end := w.phraseAt(i)
		switch {
		case end > i:
			found = true
		case t.is(isPresent) && w.at(i-1).isDash() && found && w.to.patterns["present"] != nil:
			written, end = w.to.patterns["present"][0], i+1
		case t.isDash() && w.at(i+1).is(isPresent):
			if w.at(i-1).kind == figure && w.at(i-2).month == 0 && w.at(i-3).month == 0 && w.at(i-4).month == 0 {
				out.WriteString("–")
			} else {
				out.WriteString(" – ")
			}
			done, i = w.at(i+1).start, i+1
			continue
		case t.kind == sign, t.text == "x" && found && w.at(i+1).kind == figure, w.isCompassPoint(i):
			written, end = t.text, i+1
		default:
			return "", false
		}
		out.WriteString(text[done:t.start] + written)
		done, i = w.at(end-1).end, end
	}
	if !found {
		return "", false
	}
	return out.String() + text[done:], true
}

// HasFormats tells whether Write knows how the language writes dates.
func HasFormats(language langs.Language) bool { return localeOf(language).patterns["months"] != nil }

func (w writer) isCompassPoint(i int) bool {
	t, before := w.at(i), w.at(i-1)
	return len(t.text) == 1 && strings.Contains("NSEW", t.text) && before.kind == sign && strings.Contains("°′″", before.text)
}

// Spans gives the byte ranges of the dates and amounts in a text that Write can write alone.
// Bare whole numbers, which any language can copy, are not among them.
func Spans(text string, from langs.Language) [][2]int {
	w := newWriter(text, from, from)
	var spans [][2]int
	for i := 0; i < len(w.tokens); i++ {
		_, end := w.itemAt(i)
		if end == i {
			continue
		}
		bare := end == i+1 && (w.fixed[i] || len(digitRuns(w.at(i).text)) == 1)
		inWord := w.at(i).glued && w.at(i-1).kind == word || w.at(end).glued && (w.at(end).kind == word || w.at(end).text == "-" && w.at(end+1).kind == word)
		if !bare && (!inWord || w.has("unspaced")) {
			spans = append(spans, [2]int{w.at(i).start, w.at(end - 1).end})
		}
		i = end - 1
	}
	return spans
}

// phraseAt writes a date or amount with the words that go with it: aged 81, c. 300 BC, born 1921.
// It ends at i if it cannot.
func (w writer) phraseAt(i int) (text string, end int) {
	lead, first := w.at(i).lead, i
	if lead != "" {
		first++
	}
	if lead != "" && w.at(first).is(isWhen) && w.at(first).is(isFiller) {
		first++ // married in 1951
	}
	if text, end = w.itemAt(first); end == first {
		return "", i
	}
	var amount decimal
	if w.at(first).kind == figure {
		amount.whole = digitRuns(w.at(first).text)[0]
	}
	bare := end == first+1
	if lead == "circa" && w.integer(first, 3, 4) == 0 && w.at(first).month == 0 {
		lead = "about"
	}
	trail := w.at(end).trail
	if trail != "" {
		end++
	}
	if !bare && (trail != "" || lead == "ad" || strings.HasPrefix(lead, "age")) {
		return "", i
	}
	for _, phrase := range []string{trail, lead} {
		if phrase != "" {
			var ok bool
			if text, ok = w.to.fill(phrase, text, amount); !ok {
				return "", i
			}
		}
	}
	return text, end
}

// itemAt writes a date or an amount. It ends at i if it cannot.
func (w writer) itemAt(i int) (string, int) {
	dates, end := w.datesAt(i)
	if d, ok := w.isoDateAt(i); ok && !w.fixed[i] {
		dates, end = []date{d}, i+5
	}
	if dates != nil {
		if text, ok := w.to.writeDates(dates); ok {
			return text, end
		}
		return "", i
	}
	if w.at(i).kind == figure && w.fixed[i] {
		return w.at(i).text, i + 1
	}
	if text, end, ok := w.amountAt(i); ok {
		return text, end
	}
	return "", i
}
