package numeral

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A role is something that a word can do near a number.
type role uint32

const (
	isNumber role = 1 << iota
	isScale
	isSure // a number, scale, month or symbol that is seldom anything else
	isOrdinal
	isSymbol
	isCurrency
	isAnd
	isTo
	isCentury
	isBand   // makes a round number a decade or an age band
	isPart   // does so from before an age: Ende zwanzig
	isEnding // has its roles only after a number: 80er, but not "Er starb"
	isPM
	isAM
	isVersion
	isWhen // comes before a month's name
	isMonthMark
	isFiller
	isDateFiller
	isPresent
	isSpread // makes the "over" after it mean "during"
	isAcross // says "over" of a time, without making it a limit
	isOver
	isUnder
	isBefore
	isAfter
	isSureBound

	bounds = isOver | isUnder | isBefore | isAfter
)

var roles = map[string]role{
	"and": isAnd, "to": isTo, "century": isCentury, "band": isBand, "part": isPart, "ending": isEnding, "pm": isPM, "am": isAM,
	"version": isVersion, "when": isWhen, "filler": isFiller, "present": isPresent, "ordinal": isOrdinal,
	"over": isOver, "under": isUnder, "spread": isSpread, "across": isAcross, "before": isBefore, "after": isAfter,
}

// A sense is everything that a word may mean.
type sense struct {
	roles         role
	number, scale float64
	month         int
	unit          string
	lead, trail   string // the phrase that it makes before or after a number
}

func (s *sense) is(r role) bool { return s.roles&r != 0 }

// learnWords takes in one line of a word list.
func (l *locale) learnWords(name, words []string) {
	switch name[0] {
	case "option":
		l.options = words
		return
	case "prefix":
		l.prefixes = words
		return
	case "dual":
		l.duals = words
		return
	}
	var marked role
	sure, argument := isSure, ""
	for i, part := range name {
		if marked |= roles[part]; part == "maybe" {
			sure = 0
		} else if i == 1 {
			argument = part
		}
	}
	value, _ := strconv.ParseFloat(argument, 64)
	for i, word := range words {
		if word == "-" {
			continue
		}
		s := l.words.entry(word)
		s.roles |= marked
		if marked&bounds != 0 && sure != 0 {
			s.roles |= isSureBound
		}
		switch name[0] {
		case "count", "tens", "hundreds", "number":
			s.number = map[string]float64{"count": float64(i), "tens": float64(i+2) * 10, "hundreds": float64(i+2) * 100, "number": value}[name[0]]
			s.roles |= isNumber | sure
		case "scale":
			s.scale = value
			s.roles |= isScale | sure
		case "month":
			if s.month = int(value); argument == "mark" {
				s.roles |= isMonthMark
			}
			s.roles |= sure
		case "date":
			s.roles |= isDateFiller
		case "unit":
			s.unit = argument
		case "symbol":
			s.unit = argument
			s.roles |= isSymbol
			if sure == 0 {
				s.roles |= isFiller
			}
		case "currency":
			s.unit = argument
			s.roles |= isCurrency
		case "lead":
			s.lead = argument
		case "trail":
			s.trail = argument
		}
	}
}

// learnPatterns takes in the words of one line of CLDR's data.
func (l *locale) learnPatterns(name string, forms []string) {
	kind, argument, _ := strings.Cut(name, " ")
	for i, form := range forms {
		before, word, _ := strings.Cut(form, "{0}")
		word = strings.TrimSpace(word)
		follows := word != "" && (before == "" || strings.HasSuffix(before, "="))
		switch {
		case kind == "months" && !strings.ContainsFunc(form, unicode.IsDigit):
			s := l.words.entry(form)
			s.month = i + 1
			if argument != "short" {
				s.roles |= isSure
			} else {
				l.words.entry(strings.TrimSuffix(form, ".")).month = i + 1
			}
		case kind == "power" && follows:
			power, _ := strconv.Atoi(argument)
			s := l.words.entry(word)
			s.scale = math.Pow10(power)
			s.roles |= isScale | isSure
		// A Latin symbol is in the common list, and a single letter means too many things.
		case kind == "long" && follows, kind == "short" && follows && firstRune(word) > unicode.MaxLatin1 && utf8.RuneCountInString(word) > 1:
			l.words.entry(word).unit = argument
		}
	}
}
