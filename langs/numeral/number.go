package numeral

import (
	"math"
	"strings"
)

// A term is a part of a number that is being read, with the size of what may be added to it.
type term struct {
	value, room float64
	scaled      bool // it ends in a scale word, whose value is its room
}

// longestNumber is more tokens than any number takes.
const longestNumber = 24

// numberAt reads a figure or number words, with their scale words: 2.5 million, 1万5000, vingt et un.
func (p *passage) numberAt(i int) mention {
	m := mention{first: i, figure: p.at(i).kind == figure}
	var terms []term
	var parts []string
	for j := i; j < i+longestNumber; j++ {
		joined := j > i && (p.at(j).is(isAnd) || p.at(j).text == "-" && p.at(j).glued && p.at(j+1).glued)
		for j > i && j < i+longestNumber && (p.at(j).is(isAnd) || p.at(j).text == "-" && joined) {
			j++
		}
		value, ok := p.extend(&terms, j, joined)
		if !ok {
			break
		}
		if m.end, parts = j+1, append(parts, keyOf(value)); p.at(j).is(isScale) {
			m.scale = value
		}
		if p.has("unspaced") && p.at(j).is(isNumber) && !p.at(j).is(isSure) {
			break // 对十九 is not 29
		}
	}
	for _, t := range terms {
		m.amount += t.value
	}
	if m.end = max(m.end, i+1); m.figure {
		p.readFigure(&m)
	} else {
		m.also(m.amount)
		doubtful := p.has("unspaced") || p.has("doubtful-words") || p.at(m.end).glued && p.at(m.end).kind == word
		m.sure = p.at(i).is(isNumber) && m.amount > 1 && !doubtful && !p.inName(m) && (p.at(i).is(isSure) || m.scale > 0)
	}
	if len(parts) > 1 {
		m.pieces = parts
	}
	return m
}

// inName finds the number words of World War Two and the Four Corners.
func (p *passage) inName(m mention) bool {
	before, after := p.at(m.first-1), p.at(m.end)
	titled := p.at(m.first).capital() && !p.at(m.first).is(isBand) && before.kind == word && m.scale == 0
	return titled && !after.is(isCentury) && after.unit == "" && (after.capital() || before.capital() && p.at(m.first-2).capital())
}

// extend adds token j to a number's terms, if it can be a part of it.
func (p *passage) extend(terms *[]term, j int, joined bool) (value float64, ok bool) {
	t, top := p.at(j), term{room: math.Inf(1)}
	if len(*terms) > 0 {
		top = (*terms)[len(*terms)-1]
	}
	switch {
	case t.kind == figure:
		readings := p.readings(t.text)
		if readings == nil {
			return 0, false
		}
		value = readings[0].float()
		continues := !joined && p.at(j-1).is(isScale) && (t.glued || p.at(j+1).is(isScale) || p.has("doubtful-words"))
		if len(*terms) > 0 && (!continues || value >= top.room) {
			return 0, false
		}
		*terms = append(*terms, term{value: value, room: 1})
	case t.is(isScale) && (t.is(isSure) || len(*terms) == 1 && (p.at(j-2).is(isCurrency) || p.at(j+1).is(isCurrency))):
		sum := 0.0
		if p.at(j-1).is(isAnd) || p.at(j-1).kind == figure && t.scale < 100 && top.value >= 1000 {
			return 0, false
		}
		for n := len(*terms); n > 0 && ((*terms)[n-1].value < t.scale || sum == 0 && !p.at(j-1).is(isScale)); n-- {
			sum, *terms = sum+(*terms)[n-1].value, (*terms)[:n-1]
		}
		if sum == 0 && p.at(j-1).kind != figure {
			sum = 1
		}
		value, *terms = t.scale, append(*terms, term{sum * t.scale, t.scale, true})
	case t.is(isNumber):
		value = t.number
		room := 1.0
		switch {
		case value == 60 || value == 80:
			room = 20 // soixante-douze
		case value == 0:
			room = top.room // 一百零五
		case math.Mod(value, 100) == 0:
			room = 100
		case math.Mod(value, 10) == 0:
			room = 10
		}
		switch {
		case len(*terms) > 0 && value == 1 && len(t.text) <= 2 && !joined:
			return 0, false // an article, as in "$2 million a year"
		case len(*terms) > 0 && value == 1 && !t.glued && p.has("compounds") && p.at(j+1).glued && p.at(j+1).kind == word && !p.at(j+1).is(isNumber|isScale|isAnd):
			return 0, false // only the start of a word, as in "20 Millionen Einwohner"
		case p.has("unspaced") && t.glued && len(*terms) == 1 && p.at(j-1).is(isNumber) && value < 10:
			(*terms)[0].value = top.value*10 + value // 二〇一八
		case value == 0.5 && top.scaled:
			*terms = append(*terms, term{value: top.room / 2}) // a decade and a half
		case value < top.room, p.has("units-first") && p.at(j-1).kind != figure && top.value < 10 && room >= 10 && value < 100:
			*terms = append(*terms, term{value: value, room: room})
		default:
			return 0, false
		}
	default:
		return 0, false
	}
	return value, true
}

// readFigure gives values to a mention that starts with a figure.
func (p *passage) readFigure(m *mention) {
	text := p.at(m.first).text
	readings, runs := p.readings(text), digitRuns(text)
	m.sure = strings.Trim(ascii(text), "0") != "" || len(text) == 1 // not the minutes of 10:00
	switch {
	case readings == nil || len(runs) > 1 && p.isVersion(m.first):
		m.values = []string{ascii(text)}
		if readings != nil {
			m.values = append(m.values, readings[0].key())
			return
		}
	case m.end == m.first+1:
		m.values = []string{readings[0].key()}
	default:
		m.also(m.amount)
	}
	if len(readings) > 1 && (p.has("either-mark") || !p.grouping(text) && readings[0].grouped) && readings[0].float() > 0 {
		m.also(m.amount * readings[1].float() / readings[0].float())
	}
	clock := len(runs) == 2 && len(runs[0]) <= 2 && len(runs[1]) == 2 && runs[1] < "60"
	several := readings == nil && !p.isVersion(m.first) || strings.Contains(text, " ")
	if clock || several {
		for _, run := range runs {
			key := decimal{whole: run}.key()
			if key != "0" || several {
				m.pieces = append(m.pieces, key)
			}
			if readings == nil {
				m.hints = append(m.hints, "month "+key)
			}
		}
	}
}

// grouping tells whether a figure has the language's own group mark.
func (l *locale) grouping(text string) bool { return strings.Contains(ascii(text), ascii(l.group)) }
