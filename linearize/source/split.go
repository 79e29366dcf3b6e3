package source

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"xinfotabs/langs"
	"xinfotabs/langs/usage"
	"xinfotabs/linearize"
)

const (
	longList = 9   // items from which a list goes in runs
	run      = 6   // items in a run
	longItem = 48  // mean bytes of an item from which a list is prose
	longPair = 600 // bytes beyond which quotes or brackets hold nothing together
)

const (
	stops      = ".!?…"
	wideStops  = "。！？؟।॥۔።" // end a sentence whatever follows
	commas     = ",;،؛"
	wideCommas = "，、；•"
	closers    = `"'”’“»)]」』）`
	brackets   = "()[]（）"
)

// A cut is a separator between pieces. It is empty after a stop that needs no space.
type cut struct {
	linearize.Span
	sentence bool
}

// Split cuts a text into pieces that can be translated apart. Joined, they are the text.
// A separator is a piece of its own, with no letters; a sentence keeps its stop.
// Coarsely, the pieces are lines, sentences, and short runs of a long list. Finely, they
// are also each list item, bracket and clause.
func Split(text string, from langs.Language, finely bool) []string {
	return SplitAround(text, from, finely, nil)
}

// SplitAround is Split that also keeps the given spans whole, such as "Earth, Wind & Fire".
func SplitAround(text string, from langs.Language, finely bool, whole []linearize.Span) []string {
	held := merge(slices.Concat(whole, Opaque(text, from), pairs(text, finely)))
	habits := usage.Of(from)
	var cuts []cut
	for i := 0; i < len(text); {
		for len(held) > 0 && held[0].End <= i {
			held = held[1:]
		}
		c, size := utf8.DecodeRuneInString(text[i:])
		found, ok := cutAt(text, i, c, habits, finely)
		if ok && c != '\n' && len(held) > 0 && held[0].Start < found.End && found.Start < held[0].End {
			ok = false
		}
		if ok {
			cuts = append(cuts, found)
		}
		if i += size; ok {
			i = max(i, found.End)
		}
	}
	if !finely {
		cuts = inRuns(cuts, len(text))
	}
	return cutUp(text, cuts)
}

// cutAt gives the cut that the character at i makes, if any.
func cutAt(text string, i int, c rune, u *usage.Usage, finely bool) (cut, bool) {
	if inWord(c) || c == ' ' {
		return cut{}, false
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	before, after := text[:i], text[i+size:]
	spaced := unicode.IsSpace(first(after))
	switch {
	case c == '\n':
		return cut{linearize.Span{Start: i, End: i + size}, true}, true
	case strings.ContainsRune(stops+wideStops, c):
		end := i + size + len(head(after)) - len(strings.TrimLeft(head(after), closers))
		wide := strings.ContainsRune(wideStops, c)
		if wide && first(after) == '“' {
			end = i + size
		}
		next := strings.TrimLeftFunc(head(text[end:]), unicode.IsSpace)
		ends := wide && !strings.ContainsRune(stops+wideStops+wideCommas, first(next)) || unicode.IsSpace(first(text[end:])) && endsSentence(before, c, next, u)
		return cut{linearize.Span{Start: end, End: end}, true}, ends && next != ""
	case strings.ContainsRune(wideCommas, c), strings.ContainsRune(commas, c) && spaced && partsItems(before, strings.TrimSpace(head(after)), u),
		finely && (strings.ContainsRune(brackets+"|：", c) && !insideWord(before, c, after) || c == ':' && spaced && !unicode.IsSpace(last(before))),
		finely && strings.ContainsRune("-–—/·", c) && spaced && last(before) == ' ' && !hasDigit(lastWord(before[:i-1])):
		return cut{Span: linearize.Span{Start: i, End: i + size}}, true
	}
	return cut{}, false
}

// insideWord finds the brackets of "Spouse(s)".
func insideWord(before string, c rune, after string) bool {
	if c == '(' {
		inner := firstWord(after)
		return inWord(last(before)) && len(inner) <= 2 && first(after[len(inner):]) == ')'
	}
	inner := lastWord(before)
	before = before[:len(before)-len(inner)]
	return c == ')' && len(inner) <= 2 && last(before) == '(' && inWord(last(before[:len(before)-1]))
}

func endsSentence(before string, stop rune, next string, u *usage.Usage) bool {
	opening := first(strings.TrimLeft(next, `"'“‘„«¿¡ `))
	if unicode.IsLower(opening) || !inWord(opening) {
		return false
	}
	word := lastWord(before)
	if stop != '.' {
		return !u.Suffixes.Has(firstWord(next))
	}
	letters := utf8.RuneCountInString(word)
	initial := letters == 1 && (unicode.IsUpper(first(word)) || unicode.IsLower(first(word))) && !strings.ContainsRune("'’", last(strings.TrimSuffix(before, word)))
	dotted := letters <= 2 && !isNumber(word) && last(strings.TrimSuffix(before, word)) == '.' && word != ""
	ordinal := isNumber(word) && letters <= 2 && (u.Ordinals["."] || word == before)
	return !initial && !dotted && !ordinal && !u.Abbreviations.Has(word) && (!u.Numbered.Has(word) || !unicode.IsDigit(opening))
}

// partsItems rules out the commas of "March 2, 1981" and "Dickens, Jr.".
func partsItems(before, next string, u *usage.Usage) bool {
	left, right := lastWord(before), firstWord(next)
	day := isNumber(left) && len(left) <= 2 || hasDigit(left) && u.Ordinals.Has(strings.TrimLeft(left, digits)) || u.Months.Has(left)
	return (!day || len(right) < 3 || !isNumber(right)) && !u.Suffixes.Has(right)
}

// inRuns keeps the cuts between sentences, and every few of those in a long list.
func inRuns(cuts []cut, length int) []cut {
	var kept, items []cut
	start := 0
	for _, c := range append(cuts, cut{linearize.Span{Start: length, End: length}, true}) {
		if !c.sentence {
			items = append(items, c)
			continue
		}
		if count := len(items) + 1; count >= longList && (c.Start-start)/count < longItem {
			runs := (count + run - 1) / run
			for n := 1; n < runs; n++ {
				kept = append(kept, items[n*count/runs-1])
			}
		}
		kept, items, start = append(kept, c), nil, c.End
	}
	return kept
}

// cutUp gives the pieces between cuts. A separator takes in the space and the cuts beside it.
func cutUp(text string, cuts []cut) []string {
	var pieces []string
	done, start := 0, 0
	for _, c := range append(cuts, cut{Span: linearize.Span{Start: len(text), End: len(text)}}) {
		between := text[start:c.Start]
		if piece := strings.TrimSpace(between); piece != "" {
			at := c.Start - len(strings.TrimLeftFunc(between, unicode.IsSpace))
			pieces, done = append(pieces, text[done:at], piece), at+len(piece)
		}
		start = c.End
	}
	return slices.DeleteFunc(append(pieces, text[done:]), func(piece string) bool { return piece == "" })
}
