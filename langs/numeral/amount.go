package numeral

import (
	"math"
	"strconv"
	"strings"
)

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
