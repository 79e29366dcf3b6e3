package source

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xinfotabs/langs/usage"
)

// longestName bounds the part of a title that may hold its core name, in bytes.
const longestName = 400

// Subject gives the forms by which a text may name a table's subject, longest first: the
// title as given, its core name, and a person's surname. table is the table's keys and values.
// With its hypotheses too, a core name is also found where nothing in the title sets it apart.
func Subject(title string, table []string) []string {
	title = strings.TrimSpace(title)
	if title == "" {
		return nil
	}
	r := reader{Context: Context{Title: title, Table: table}, usage: usage.Any(), cell: true, title: true}
	forms := []string{title}
	add := func(form string) {
		if form = strings.Trim(form, " ,"); utf8.RuneCountInString(form) > 2 || runsOn(first(form)) {
			forms = append(forms, form)
		}
	}
	if len(title) > longestName {
		return forms
	}
	name := r.respace(r.unglue(r.unescape(title)))
	add(name)
	name = r.firstName(name)
	add(name)
	person := r.isPerson()
	for _, shorter := range []string{trimPhrases(name, nil, r.usage.Suffixes), trimPhrases(name, r.usage.Honorifics, r.usage.Suffixes)} {
		if person || !r.usage.Honorifics.Has(firstWord(name)) {
			name = shorter
			add(name)
		}
	}
	if used := r.usedStart(name); used != "" {
		name = used
		add(name)
	}
	if person {
		add(r.surname(name))
	} else if short := trimPhrases(name, r.usage.Kinds, r.usage.Kinds); unicode.IsUpper(first(short)) {
		add(short)
	}
	slices.SortStableFunc(forms, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	return slices.Compact(forms)
}

// firstName cuts a title before its brackets, its other names and its region.
func (r reader) firstName(title string) string {
	native := hasPhrase(title[max(0, strings.Index(title, "(")):], r.usage.Languages) && strings.Contains(title, "(")
	all := words(title)
	for i := 1; i < len(all); i++ {
		start, gap, w := title[:all[i-1].end], title[all[i-1].end:all[i].start], all[i]
		switch {
		case r.usage.Honorifics.Has(start):
		case strings.ContainsAny(gap, "(（"):
			return title[:all[i-1].end+strings.IndexAny(gap, "(（")]
		case strings.Contains(gap, ",") && !strings.Contains(title, "&") && !isNumber(w.folded) && (w.capital || !isASCII(w.folded)) && w.folded != all[0].folded,
			unicode.Is(unicode.Latin, first(title)) && unicode.IsLetter(first(w.folded)) && !unicode.In(first(w.folded), unicode.Latin, unicode.Common),
			// A native name often starts like the first one: Republic of Chad Republique du Tchad.
			native && i > 1 && w.capital && len(w.folded) > 4 && strings.HasPrefix(all[0].folded, w.folded[:3]):
			return title[:all[i-1].end+len(gap)-len(strings.TrimLeft(gap, ".!"))]
		}
	}
	return title
}

// trimPhrases takes phrases off the start and the end of a name, and leaves at least a word.
func trimPhrases(name string, start, end usage.Set) string {
	fields := strings.Fields(name)
	phrase := func(fields []string) string { return strings.Trim(strings.Join(fields, " "), ",") }
	for n := min(longestPhrase, len(fields)-1); n > 0; n-- {
		if start.Has(phrase(fields[:n])) {
			fields = fields[n:]
			n = min(longestPhrase, len(fields)-1) + 1
		}
	}
	for len(fields) > 1 && end.Has(phrase(fields[len(fields)-1:])) && !unicode.IsLower(first(fields[len(fields)-2])) {
		fields = fields[:len(fields)-1]
	}
	return phrase(fields)
}

// usedStart is the start of a name that sentences use as their subject, if none uses it all.
func (r reader) usedStart(name string) string {
	uses := map[int]int{}
	all := words(name)
	for _, text := range r.Table {
		if strings.TrimSpace(text) == r.Title || first(text) != first(name) {
			continue
		}
		opening, n := words(text[:min(len(text), longestName)]), 0
		for n < min(len(all), len(opening)) && all[n].folded == opening[n].folded {
			n++
		}
		if n == len(all) {
			return ""
		}
		if n > 0 && n+2 < len(opening) && all[n-1].capital && all[n].capital && !opening[n].capital {
			uses[n]++
		}
	}
	for n := len(all) - 1; n > 0; n-- {
		if start := name[:all[n-1].end]; uses[n] > 1 && !r.usage.Kinds.Has(start) {
			return start
		}
	}
	return ""
}

// surname is a name's last word, unless it is an epithet, or the table's texts may mean a
// month, a language or a place by it.
func (r reader) surname(name string) string {
	fields := strings.Fields(name)
	if len(fields) < 2 || len(fields) > 5 {
		return ""
	}
	surname, previous := fields[len(fields)-1], fields[len(fields)-2]
	if unicode.IsLower(first(surname)) || hasDigit(surname) || strings.Trim(surname, "IVX") == "" || r.usage.Months.Has(surname) || r.usage.Languages.Has(surname) ||
		r.usage.Kinds.Has(previous) || slices.ContainsFunc(fields, func(field string) bool { return r.usage.Joiners.Has(field + " the") }) {
		return ""
	}
	for _, text := range r.Table {
		for item := range strings.SplitSeq(text, ",") {
			if strings.TrimSpace(item) == surname && item != text {
				return ""
			}
		}
	}
	return surname
}
