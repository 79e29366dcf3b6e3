package premise

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"xinfotabs/internal/embedding"
)

// The weights of what speaks for a row. They were fitted to TabPert's tables of even number.
const (
	wholeRow    = 2.7 // the cosine of the hypothesis and the row
	wholeKey    = 2.0 // and of the hypothesis and the key
	wordToRow   = 2.7 // the most that one word is closer to this row than to the others
	wordToKey   = 1.0 // the cosine of the key and its closest word
	sharedWords = 0.5 // each word in common, divided among the rows that have it
	bothFigures = 0.8 // the hypothesis and the row both have digits
	likeOthers  = -4  // the mean cosine with the other rows: such a row is close to everything
	likeBest    = 0.9 // the row has the best row's kind of figure, as a budget has the takings'
)

// A candidate is a row, with all of its score that no hypothesis changes.
type candidate struct {
	whole, key []float32
	words      []string
	figures    figures
	likeOthers float64
}

type figures struct{ digits, year, money bool }

var modernYear = regexp.MustCompile(`\b(?:1\d|20)\d\d`)

func figuresOf(text string) figures {
	return figures{strings.ContainsFunc(text, unicode.IsDigit), modernYear.MatchString(text), money.MatchString(text)}
}

func (r *Ranker) describe(q Query, own embedding.Vectors) []candidate {
	rows := make([]candidate, len(q.Rows))
	var sum []float32
	for i, row := range q.Rows {
		rows[i] = candidate{whole: own[rowText(row)], key: r.common[row[0]], words: wordsOf(rowText(row)), figures: figuresOf(row[1])}
		if len(sum) == 0 {
			sum = make([]float32, len(rows[i].whole))
		}
		for d, x := range rows[i].whole {
			sum[d] += x
		}
	}
	for i := range rows {
		rows[i].likeOthers = (embedding.Cosine(rows[i].whole, sum) - 1) / float64(max(len(rows)-1, 1))
	}
	return rows
}

func (r *Ranker) score(rows []candidate, claim string, whole []float32) []float64 {
	scores, toRow, toKey := make([]float64, len(rows)), make([]float64, len(rows)), make([]float64, len(rows))
	for _, word := range wordsOf(claim) {
		cosines, mean := make([]float64, len(rows)), 0.0
		var having []int
		for i, row := range rows {
			cosines[i], toKey[i] = embedding.Cosine(r.common[word], row.whole), max(toKey[i], embedding.Cosine(r.common[word], row.key))
			mean += cosines[i] / float64(len(rows))
			if _, found := slices.BinarySearch(row.words, word); found {
				having = append(having, i)
			}
		}
		for i := range rows {
			toRow[i] = max(toRow[i], cosines[i]-mean)
		}
		for _, i := range having {
			scores[i] += sharedWords / float64(len(having))
		}
	}
	digits := figuresOf(claim).digits
	for i, row := range rows {
		scores[i] += wholeRow*embedding.Cosine(whole, row.whole) + wholeKey*embedding.Cosine(whole, row.key) + wordToRow*toRow[i] + wordToKey*toKey[i] + likeOthers*row.likeOthers
		if digits && row.figures.digits {
			scores[i] += bothFigures
		}
	}
	for _, best := range Best(scores, 1) {
		for i, row := range rows {
			if row.figures.digits && row.figures == rows[best].figures {
				scores[i] += likeBest
			}
		}
	}
	return scores
}
