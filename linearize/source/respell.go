package source

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// blanks stand for a character that some encoding could not write.
const blanks = "?_\uFFFD"

// maxGarbled bounds the words of one text that are sought in its table.
const maxGarbled = 16

// respell mends the words of a hypothesis that went through the wrong encoding. The table's
// spelling comes first. With none, only a word that no language could have is decoded.
func (r reader) respell(text string) string {
	if !r.Hypothesis || isASCII(text) && !strings.ContainsAny(text, blanks) {
		return text
	}
	var out strings.Builder
	var spellings []spelling
	done, sought := 0, 0
	for start, end := 0, 0; start < len(text); start = end + 1 {
		end = len(text) - len(strings.TrimLeftFunc(text[start:], func(c rune) bool { return c >= utf8.RuneSelf || inWord(c) || c == '?' || c == '_' }))
		garbled := text[start:end]
		if len(garbled) > near || isASCII(garbled) && !strings.ContainsAny(garbled, blanks) || sought == maxGarbled {
			continue
		}
		if sought++; sought == 1 {
			spellings = r.spellings()
		}
		out.WriteString(text[done:start] + r.mend(garbled, text[end:], spellings))
		done = end
	}
	return out.String() + text[done:]
}

type spelling struct{ text, folded string }

// spellings lists the table's words, and its pairs of words that a dash joins.
func (r reader) spellings() []spelling {
	var all []spelling
	for _, text := range append([]string{r.Title}, r.Table...) {
		found := words(text)
		for i, w := range found {
			all = append(all, spelling{text[w.start:w.end], w.folded})
			if i > 0 && unicode.Is(unicode.Pd, first(text[found[i-1].end:])) && utf8.RuneCountInString(text[found[i-1].end:w.start]) == 1 {
				pair := text[found[i-1].start:w.end]
				all = append(all, spelling{pair, fold(pair)})
			}
		}
	}
	return all
}

func (r reader) mend(garbled, after string, spellings []spelling) string {
	folded, bare := fold(garbled), fold(strings.TrimFunc(garbled, func(c rune) bool { return !inWord(c) }))
	decoded := decode(garbled)
	wanted, blanked := fold(decoded), strings.ContainsAny(garbled, blanks)
	// A question mark that ends a sentence is just that.
	if strings.HasSuffix(garbled, "?") && (strings.TrimSpace(head(after)) == "" || first(after) != ' ' && first(after) != '\'' && first(after) != ',') {
		return garbled
	}
	mended := ""
	for _, s := range spellings {
		switch {
		case s.folded == folded || s.folded == bare && !impossible(garbled):
			return garbled
		case mended == "" && s.folded == wanted:
			mended = s.text
		case mended == "" && blanked && len(bare) > 2 && !unicode.IsLower(first(garbled)) && fills([]rune(folded), []rune(s.folded), 0):
			mended = s.text
		}
	}
	if stem, ok := strings.CutSuffix(garbled, "?"); ok && unicode.IsLower(first(strings.TrimSpace(head(after)))) {
		for _, ending := range []string{"'t", "'s"} {
			if r.usage.Contractions.Has(stem + ending) {
				return stem + ending
			}
		}
	}
	if mended == "" && impossible(garbled) && !impossible(decoded) {
		mended = decoded
	}
	if mended == "" {
		return garbled
	}
	return mended
}

// fills tells whether a word fits one with up to three blanks. A blank was a dash or a letter
// that can bear an accent, and may have swallowed the next letter if more follow.
func fills(garbled, whole []rune, filled int) bool {
	for len(garbled) > 0 && len(whole) > 0 && garbled[0] == whole[0] {
		garbled, whole = garbled[1:], whole[1:]
	}
	if len(garbled) == 0 || len(whole) == 0 {
		return len(garbled) == len(whole)
	}
	accented := "aeiouync-"
	if garbled[0] == '_' { // stands for letters beyond Latin-1 too: ś, ł, ř
		accented += "dglrstz"
	}
	if filled == 3 || !strings.ContainsRune(blanks, garbled[0]) || whole[0] < utf8.RuneSelf && !strings.ContainsRune(accented, whole[0]) {
		return false
	}
	return fills(garbled[1:], whole[1:], filled+1) || len(garbled) > 1 && len(whole) > 1 && fills(garbled[1:], whole[2:], filled+1)
}

// decode reads again the bytes of a word that was taken for Windows-1252: as UTF-8 if they
// are that, or else as Mac OS Roman.
func decode(garbled string) string {
	var bytes []byte
	for _, c := range garbled {
		b, ok := charmap.Windows1252.EncodeRune(c)
		if !ok && c > 0xFF {
			return garbled
		} else if !ok {
			b = byte(c)
		}
		bytes = append(bytes, b)
	}
	if utf8.Valid(bytes) {
		return string(bytes)
	}
	decoded, _ := charmap.Macintosh.NewDecoder().Bytes(bytes)
	return string(decoded)
}

var garble = pattern(`[a-z][ŽŸÕÐÑ‡ˆ¿\x{80}-\x{9F}]|[A-Z][Ÿ‡ˆ¿Ž\x{80}-\x{9F}][a-z]|[A-Za-z]™[a-z]|^ƒ[a-z]|\dÐ\d|[ÃÂ][\x{80}-\x{BF}]|â€`)

// impossible tells whether a word has a run of characters that only a wrong decoding gives.
func impossible(word string) bool { return garble().MatchString(word) }
