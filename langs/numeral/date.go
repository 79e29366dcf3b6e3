package numeral

import (
	"strconv"
	"strings"
	"time"
)

// A date has 0 for each part that was not given.
type date struct{ year, month, day int }

// integer is the value of token i if it is a plain figure of so many digits, or else 0.
func (p *passage) integer(i, fewest, most int) int {
	if p.at(i).kind != figure {
		return 0
	}
	text := ascii(p.at(i).text)
	if len(text) < fewest || len(text) > most || len(text) > 2 && text[0] == '0' {
		return 0
	}
	n, _ := strconv.Atoi(text)
	return n
}

// dayAt reads 2, 2. or 2nd.
func (p *passage) dayAt(i int) (day, end int) {
	day, end = p.integer(i, 1, 2), i+1
	next := p.at(end)
	if day > 31 || day == 0 || next.text == ":" && p.at(end+1).kind == figure {
		return 0, i
	}
	if next.glued && (next.is(isOrdinal) && !next.is(isNumber) || next.text == "." && (p.at(end+1).month > 0 || p.at(end+1).isDash())) {
		end++
	}
	return day, end
}

func (p *passage) yearAt(i int) (year, end int) {
	at := i
	if p.at(at).text == "," || p.at(at).is(isDateFiller) {
		at++
	}
	year, next := p.integer(at, 3, 4), p.at(at+1)
	if _, measured := p.unitAt(at + 1); year == 0 || measured && next.unit != "year" || next.is(isScale) || year < 1000 && next.kind == word && next.trail == "" {
		return 0, i
	}
	return year, at + 1
}

// dateAt reads a date with a month's name, in either order. It ends at i if there is none.
func (p *passage) dateAt(i int) (d date, end int) {
	if d.day, end = p.dayAt(i); d.day > 0 && p.at(end).is(isDateFiller) {
		end++
	}
	name := p.at(end)
	if !p.spelledAsMonth(name) {
		return date{}, i
	}
	d.month, end = name.month, end+1
	if !name.is(isSure) && p.at(end).text == "." && p.at(end+1).kind == figure {
		end++
	}
	if day, next := p.dayAt(end); d.day == 0 && day > 0 {
		d.day, end = day, next
	}
	d.year, end = p.yearAt(end)
	if !d.exists() {
		return date{}, i
	}
	return d, end
}

func (d date) exists() bool {
	const leapYear = 2000
	return d.month >= 1 && d.month <= 12 && time.Date(leapYear, time.Month(d.month), max(d.day, 1), 0, 0, 0, 0, time.UTC).Month() == time.Month(d.month)
}

// datesAt reads a date, or a range whose ends may share a month: 2–5 May 1990, May 2–5, 1990.
func (p *passage) datesAt(i int) (dates []date, end int) {
	if day, dash := p.dayAt(i); day > 0 && p.at(dash).isDash() {
		if last, end := p.dateAt(dash + 1); last.day > day && p.at(dash+1).kind == figure {
			return []date{{0, last.month, day}, last}, end
		}
	}
	first, end := p.dateAt(i)
	if end == i {
		return nil, i
	}
	if p.at(end).isDash() {
		if last, next := p.dateAt(end + 1); last.month > 0 {
			return []date{first, last}, next
		}
		if day, next := p.dayAt(end + 1); first.year == 0 && first.day > 0 && day > first.day {
			year, next := p.yearAt(next)
			return []date{first, {year, first.month, day}}, next
		}
	}
	if first.day == 0 && first.year == 0 {
		return nil, i // a month alone may be a name
	}
	return []date{first}, end
}

// isoDateAt reads 1981-03-02, but not a part of a longer code.
func (p *passage) isoDateAt(i int) (date, bool) {
	d := date{p.integer(i, 4, 4), p.integer(i+2, 2, 2), p.integer(i+4, 2, 2)}
	linked := p.at(i-1).text == "-" && p.at(i).glued || p.at(i+5).text == "-" && p.at(i+5).glued
	return d, d.year >= 1000 && d.year < 2200 && d.day > 0 && d.exists() && !linked && p.at(i+1).text == "-" && p.at(i+3).text == "-"
}

func (l *locale) writeDates(dates []date) (string, bool) {
	if l.patterns["months"] == nil {
		return "", false
	}
	first, last := dates[0], dates[len(dates)-1]
	if len(dates) == 1 {
		return l.writeDate(first), true
	}
	if first.year == 0 && first.month <= last.month && strings.HasPrefix(l.patterns["date ymd"][0], "{y}") {
		first.year, last.year = last.year, 0
	}
	return l.writeDate(first) + " – " + l.writeDate(last), true
}

func (l *locale) writeDate(d date) string {
	pattern := "{LLLL}"
	switch {
	case d.year > 0 && d.day > 0:
		pattern = l.patterns["date ymd"][0]
	case d.year > 0:
		pattern = l.patterns["date ym"][0]
	case d.day > 0:
		pattern = l.patterns["date md"][0]
	}
	day := strconv.Itoa(d.day)
	if first := l.patterns["first"]; first != nil && d.day == 1 {
		day = first[0]
	}
	for _, field := range [][2]string{
		{"{y}", strconv.Itoa(d.year)}, {"{M}", strconv.Itoa(d.month)}, {"{d}", day},
		{"{MMMM}", l.patterns["months"][d.month-1]}, {"{LLLL}", l.patterns["months alone"][d.month-1]},
	} {
		pattern = strings.Replace(pattern, field[0], field[1], 1)
	}
	return l.digits(pattern)
}
