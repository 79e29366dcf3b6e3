// Package wordnet reads Princeton's WordNet from its database files, whose formats are
// those of the manual pages wndb(5) and cntlist(5).
package wordnet

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sourcegraph/conc/iter"
)

// A Part is a part of speech, as the files are named.
type Part string

// The parts of speech.
const (
	Noun      Part = "noun"
	Verb      Part = "verb"
	Adjective Part = "adj"
	Adverb    Part = "adv"
)

// Parts lists them all.
var Parts = []Part{Noun, Verb, Adjective, Adverb}

// A WordNet is safe for concurrent use. Its lines are parsed only when they are asked for.
type WordNet struct {
	// Each of these holds a file's lines by their first field.
	index, data, exceptions map[Part]map[string]string
	irregular               map[word][]string
	counts                  map[numbered]int
}

type word struct {
	lemma string
	part  Part
}

type numbered struct {
	word
	sense int
}

const countsFile = "cntlist.rev"

func fileNames() []string {
	names := []string{countsFile}
	for _, part := range Parts {
		names = append(names, "index."+string(part), "data."+string(part), string(part)+".exc")
	}
	return names
}

// parse takes the text of each of fileNames.
func parse(files map[string]string) (*WordNet, error) {
	for _, name := range fileNames() {
		if _, ok := files[name]; !ok {
			return nil, fmt.Errorf("it has no file %s", name)
		}
	}
	w := &WordNet{
		index: map[Part]map[string]string{}, data: map[Part]map[string]string{}, exceptions: map[Part]map[string]string{},
		irregular: map[word][]string{}, counts: map[numbered]int{},
	}
	names, lines := fileNames(), map[string]map[string]string{}
	for i, file := range iter.Map(names, func(name *string) map[string]string { return byFirstField(files[*name]) }) {
		lines[names[i]] = file
	}
	for _, part := range Parts {
		name := string(part)
		w.index[part], w.data[part], w.exceptions[part] = lines["index."+name], lines["data."+name], lines[name+".exc"]
		for lemma, line := range w.index[part] {
			offsets := offsetsOf(line)
			if len(offsets) == 0 || slices.ContainsFunc(offsets, func(offset string) bool { return w.data[part][offset] == "" }) {
				return nil, fmt.Errorf("data.%s lacks a sense that index.%s gives for %.40q", part, part, lemma)
			}
		}
		for form, lemmas := range w.exceptions[part] {
			for lemma := range strings.FieldsSeq(lemmas) {
				w.irregular[word{lemma, part}] = append(w.irregular[word{lemma, part}], form)
			}
		}
	}
	if len(w.index[Noun]) == 0 {
		return nil, fmt.Errorf("index.%s has no words", Noun)
	}
	w.readCounts(lines[countsFile])
	return w, nil
}

// byFirstField leaves out the licence, whose lines start with a space.
func byFirstField(text string) map[string]string {
	lines := make(map[string]string, strings.Count(text, "\n"))
	for line := range strings.Lines(text) {
		if first, rest, _ := strings.Cut(line, " "); first != "" && rest != "" {
			lines[first] = strings.TrimSpace(rest)
		}
	}
	return lines
}

// offsetsOf reads a line of an index: the part, the number of senses, and at its end their offsets.
func offsetsOf(line string) []string {
	fields := strings.Fields(line)
	if len(fields) > 1 {
		if n, err := strconv.Atoi(fields[1]); err == nil && n > 0 && n < len(fields) {
			return fields[len(fields)-n:]
		}
	}
	return nil
}

// readCounts reads lines such as "volume%1:23:00:: 1 25": a key, a sense's number and its count.
func (w *WordNet) readCounts(lines map[string]string) {
	parts := map[byte]Part{'1': Noun, '2': Verb, '3': Adjective, '4': Adverb, '5': Adjective}
	for key, line := range lines {
		lemma, kind, _ := strings.Cut(key, "%")
		number, times, _ := strings.Cut(line, " ")
		sense, _ := strconv.Atoi(number)
		if count, err := strconv.Atoi(times); err == nil && kind != "" {
			w.counts[numbered{word{lemma, parts[kind[0]]}, sense}] += count
		}
	}
}
