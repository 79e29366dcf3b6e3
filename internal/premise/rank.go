package premise

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/words"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/embedding"
	"xinfotabs/quality"
)

// RankVersion changes whenever the same embeddings may lead to other rows.
const RankVersion = 1

// A Query asks which rows of a table bear on each of some hypotheses.
type Query struct {
	Title string `json:"title"`
	// Rows has each row's key and values. A relational table's row has all of its cells as values.
	Rows       [][2]string `json:"rows"`
	Hypotheses []string    `json:"hypotheses"`
	Keep       int         `json:"keep"`
}

// NewQuery gives a query with no hypotheses yet.
func NewQuery(table dataset.Table, keep int) Query {
	q := Query{Title: table.Title, Keep: keep}
	for _, line := range lines(table) {
		row := [2]string{squeezed(line[0].Key), strings.Join(filled(line[0].Values), ", ")}
		if table.Relational {
			row = [2]string{"", dataset.Table{Cells: dataset.Infobox(line)}.Premise()}
		}
		q.Rows = append(q.Rows, row)
	}
	return q
}

// A Ranker chooses rows. It is not safe for concurrent use.
type Ranker struct {
	Embedder quality.Embedder
	// common holds the vectors of keys and words, which recur from batch to batch.
	common embedding.Vectors
}

// Rank gives, for each hypothesis of each query, the numbers of the rows to keep, in the table's order.
func (r *Ranker) Rank(ctx context.Context, queries []Query) ([][][]int, error) {
	if r.common == nil {
		r.common = embedding.Vectors{}
	}
	var short, long []string
	for _, q := range queries {
		if len(q.Hypotheses) == 0 {
			continue
		}
		for _, row := range q.Rows {
			short, long = append(short, row[0]), append(long, rowText(row))
		}
		for _, hypothesis := range q.Hypotheses {
			claim := withoutTitle(hypothesis, q.Title)
			short, long = append(short, wordsOf(claim)...), append(long, claim)
		}
	}
	if err := r.common.Add(ctx, r.Embedder, short); err != nil {
		return nil, err
	}
	own := embedding.Vectors{}
	if err := own.Add(ctx, r.Embedder, long); err != nil {
		return nil, err
	}
	kept := make([][][]int, len(queries))
	for i, q := range queries {
		rows := r.describe(q, own)
		for _, hypothesis := range q.Hypotheses {
			claim := withoutTitle(hypothesis, q.Title)
			kept[i] = append(kept[i], Best(r.score(rows, claim, own[claim]), q.Keep))
		}
	}
	return kept, nil
}

// Best gives the places of the highest scores, in order. Of equal scores it takes the first.
func Best(scores []float64, keep int) []int {
	places := make([]int, len(scores))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
	return slices.Sorted(slices.Values(places[:min(keep, len(places))]))
}

func rowText(row [2]string) string { return strings.TrimPrefix(row[0]+": "+row[1], ": ") }

// withoutTitle drops the title's words, which are in most hypotheses and tell no row from another.
func withoutTitle(hypothesis, title string) string {
	var claim strings.Builder
	name := wordsOf(title)
	// A script without spaces has a word for each character, and those of a name recur in other words.
	if len(name) > len(strings.FieldsFunc(title, notInWord)) {
		return squeezed(strings.ReplaceAll(hypothesis, squeezed(title), " "))
	}
	for tokens := words.FromString(hypothesis); tokens.Next(); {
		if stem := wordsOf(tokens.Value()); len(stem) == 0 || !slices.Contains(name, stem[0]) {
			claim.WriteString(tokens.Value())
		}
	}
	return squeezed(claim.String())
}

// wordsOf gives a text's distinct words, in lower case.
func wordsOf(text string) (found []string) {
	for tokens := words.FromString(strings.ToLower(text)); tokens.Next(); {
		found = append(found, strings.FieldsFunc(tokens.Value(), notInWord)...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}

func notInWord(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) }
