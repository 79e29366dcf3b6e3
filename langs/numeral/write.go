package numeral

import (
	"math"
	"strconv"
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
			written, end, done = "–", i+1, t.start
			if w.at(i-1).kind == figure && w.at(i-2).month == 0 && w.at(i-3).month == 0 && w.at(i-4).month == 0 {
				out.WriteString(written)
			} else {
				out.WriteString(" – ")
			}
			done, i = w.at(end).start, end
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

// phraseAt writes a date or amount with the words that go with it: aged 81, c. 300 BC.
// It ends at i if it cannot.
func (w writer) phraseAt(i int) (text string, end int) {
	lead, first := w.at(i).lead, i
	if lead != "" {
		first++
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

func (w writer) decimalAt(i int) (decimal, bool) {
	if w.at(i).kind != figure || w.fixed[i] {
		return decimal{}, false
	}
	return w.readings(w.at(i).text)[0], true
}

// amountAt writes a figure or a range, with its scale word and its currency or unit.
func (w writer) amountAt(i int) (text string, end int, ok bool) {
	currency := ""
	if w.at(i).is(isCurrency) {
		currency, i = w.at(i).text, i+1
	}
	last, ok := w.decimalAt(i)
	if !ok {
		return "", 0, false
	}
	amounts, end := []decimal{last}, i+1
	if second := end + 1; w.at(end).isDash() {
		if currency != "" && w.at(second).text == currency {
			second++
		}
		_, measured := w.unitAt(second + 1)
		if d, ok := w.decimalAt(second); ok && d.float() > last.float() && (measured || currency != "" || w.at(second+1).is(isScale)) {
			amounts, last, end = append(amounts, d), d, second+1
		}
	}
	power := 0
	if t := w.at(end); t.is(isScale) && (t.is(isSure) || currency != "") {
		if power, end = int(math.Round(math.Log10(t.scale))), end+1; power < 3 {
			return "", 0, false
		}
	}
	text = w.to.writeAmounts(amounts, power)
	large := power >= 6 && !strings.ContainsAny(text[len(text)-1:], "0123456789")
	unit, measured := w.unitAt(end)
	if measured && currency == "" && w.at(unit).is(isCurrency) {
		currency, end = w.at(unit).text, unit+1
	}
	switch {
	case currency != "":
		return w.to.writeMoney(text, currency, large), end, true
	case w.at(end).text == "/" && w.at(end+1).is(isSymbol):
		name, ok := w.unitOf("", w.at(end+1), decimal{whole: "1"})
		return text + "/" + strings.TrimSpace(name), end + 2, ok
	case measured && unit == end:
		if linked, ok := w.to.fill("large unit", text, last); ok && large {
			text = linked
		}
		text, ok = w.unitOf(text, w.at(unit), last.shift(power))
		return text, end + 1, ok
	}
	return text, end, true
}

func (w writer) unitOf(text string, unit token, amount decimal) (string, bool) {
	switch {
	case unit.unit == "percent":
		if written, ok := w.to.fill("short percent", text, amount); ok {
			return written, true
		}
		return text + "%", true
	case !unit.is(isSymbol):
		return w.to.fill("long "+unit.unit, text, amount)
	case unit.capital() && len(unit.text) == 1:
		return "", false // 5G is not five grams
	}
	if written, ok := w.to.fill("short "+unit.unit, text, amount); ok {
		return written, true
	}
	return text + " " + unit.text, true
}

func (l *locale) writeMoney(amount, currency string, large bool) string {
	text, ok := l.fill("large money", amount, decimal{})
	if !ok || !large {
		if text, ok = l.fill("money", amount, decimal{}); !ok {
			text = "¤" + amount
		}
	}
	if strings.HasPrefix(text, "¤"+amount) && wordLength(currency) == len(currency) {
		currency += " "
	}
	return strings.Replace(text, "¤", currency, 1)
}

// writeAmounts keeps the source's digits if the language has a word for its power of ten.
// Otherwise it takes the language's largest word that fits: 47.3 million is 4730万.
func (l *locale) writeAmounts(amounts []decimal, power int) string {
	name := func(power int) string { return "power " + strconv.Itoa(power) }
	chosen := power
	if power > 0 && l.patterns[name(power)] == nil {
		for chosen = power + min(len(amounts[0].whole), 12) - 1; chosen > 0 && l.patterns[name(chosen)] == nil; chosen-- {
		}
	}
	figures := make([]string, len(amounts))
	for i, d := range amounts {
		figures[i] = l.format(d.shift(power - chosen))
	}
	text := strings.Join(figures, "–")
	if scaled, ok := l.fill(name(chosen), text, amounts[len(amounts)-1].shift(power-chosen)); ok {
		return scaled
	}
	return text
}
