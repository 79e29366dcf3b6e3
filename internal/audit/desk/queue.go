package desk

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"xinfotabs/internal/dataset"
	"xinfotabs/internal/journal"
)

// A Line is a row as a list shows it.
type Line struct {
	Lang        string       `json:"lang"`
	ID          string       `json:"id"`
	Kind        dataset.Kind `json:"kind"`
	Source      string       `json:"source"`
	Translation string       `json:"translation"`
	// Risk is the machine's.
	Risk   *float64 `json:"risk"`
	Review string   `json:"review,omitempty"`
	Flags  []string `json:"flags,omitempty"`
	Open   bool     `json:"open"`
}

func (r row) line() Line {
	s, c := r.segment(), &r.cards[r.rank]
	return Line{r.tag, s.ID, s.Kind, s.Source, s.Translation, s.Uncorrected().Risk, s.Review, s.Flags, c.states&open != 0}
}

// A Page is a stretch of the queue.
type Page struct {
	Total int    `json:"total"`
	Lines []Line `json:"lines"`
	// Next asks for the stretch after this one, however many rows have left the queue since.
	Next string `json:"next,omitempty"`
}

const pageSize = 100

// A position orders the queue.
type position struct {
	risk float64
	lang string
	rank int32
}

func (r row) position() position {
	c := &r.cards[r.rank]
	if c.states&alarming != 0 {
		return position{c.risk + 1, r.tag, r.rank}
	}
	return position{c.risk, r.tag, r.rank}
}

func (p position) compare(q position) int {
	if p.risk != q.risk {
		return cmp.Compare(q.risk, p.risk)
	}
	return cmp.Or(strings.Compare(p.lang, q.lang), int(p.rank-q.rank))
}

// worst gives up to limit of the rows that come after a position, and counts all that the filter chooses.
func (f Filter) worst(languages []*language, after *position, limit int) (rows []row, total int) {
	var in *language
	taken := 0
	f.each(languages, func(r row, c *card) {
		if total++; r.language != in {
			in, taken = r.language, 0
		}
		if (taken < limit || c.states&alarming != 0) && (after == nil || after.compare(r.position()) < 0) {
			rows, taken = append(rows, r), taken+1
		}
	})
	slices.SortFunc(rows, func(a, b row) int { return a.position().compare(b.position()) })
	return rows[:min(limit, len(rows))], total
}

// Queue gives the worst rows, or those after an earlier Page's Next.
func (d *Desk) Queue(f Filter, next string) (Page, error) {
	var after *position
	if next != "" {
		after = &position{}
		if _, err := fmt.Sscan(next, &after.risk, &after.lang, &after.rank); err != nil {
			return Page{}, journal.Refuse("%q is no place in the queue", next)
		}
	}
	return with(d, f.lang, func(_ *build, languages []*language) (Page, error) {
		rows, total := f.worst(languages, after, pageSize+1)
		page := Page{Total: total, Lines: []Line{}}
		if len(rows) > pageSize {
			rows = rows[:pageSize]
			last := rows[pageSize-1].position()
			page.Next = fmt.Sprint(last.risk, " ", last.lang, " ", last.rank)
		}
		for _, r := range rows {
			page.Lines = append(page.Lines, r.line())
		}
		return page, nil
	})
}

// Lines gives lines of a queue anew, whether or not they are still in it, and its Total.
func (d *Desk) Lines(f Filter, lines []Line) (Page, error) {
	return with(d, f.lang, func(_ *build, languages []*language) (Page, error) {
		page := Page{Lines: []Line{}}
		f.each(languages, func(row, *card) { page.Total++ })
		for _, l := range languages {
			for _, line := range lines {
				if r, ok := l.find(line.ID); ok && line.Lang == l.tag {
					page.Lines = append(page.Lines, r.line())
				}
			}
		}
		return page, nil
	})
}
