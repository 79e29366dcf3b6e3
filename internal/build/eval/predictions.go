package eval

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"xinfotabs/internal/problem"
	"xinfotabs/internal/records"
	"xinfotabs/langs"
)

// mostRuns stops a seed that differs on every line from being taken for so many runs.
const mostRuns = 200

// readPredictions takes each file as a run, or as one for each value of its seed column.
func (c *corpus) readPredictions(paths []string) error {
	var problems problem.List
	seeds := map[string]string{}
	for i, path := range paths {
		if earlier := sameFile(path, paths[:i]); earlier != "" {
			return fmt.Errorf("%s is given twice, which would hide the spread between runs: give each file once", earlier)
		}
		sheet, err := records.Read(path, "id", "lang|language", "prediction|pred|predicted|predicted_label")
		if err != nil {
			return err
		}
		if len(sheet.Rows) == 0 {
			return fmt.Errorf("%s has no predictions", path)
		}
		if err := c.readSheet(sheet, seeds, &problems); err != nil {
			return err
		}
	}
	// A line that was refused would be reported again as missing.
	if err := problems.Err(); err != nil {
		return err
	}
	for _, tag := range c.Manifest.Tags() {
		if l := c.languages[tag]; l != nil {
			l.orderRuns(seeds)
			l.findMissing(&problems)
		}
	}
	return problems.Err()
}

// readSheet notes in seeds that of each run that has one.
func (c *corpus) readSheet(sheet records.Sheet, seeds map[string]string, problems *problem.List) error {
	id, lang, prediction, seed := sheet.Index("id"), sheet.Index("lang"), sheet.Index("prediction"), sheet.Index("seed")
	// A fault in a language or a label would be on most lines, so each is told once.
	tags, labels := map[string]string{}, map[string]string{}
	for _, row := range sheet.Rows {
		where, run := sheet.Where(row), sheet.Path
		if value := strings.TrimSpace(row.Cell(seed)); value != "" {
			run += ", seed " + value
			seeds[run] = value
		}
		tell := func(err error) {
			if err != nil {
				problems.Addf("%s: %w", where, err)
			}
		}
		tag := once(tags, row.Cell(lang), c.readTag, tell)
		if tag == "" {
			continue
		}
		l, err := c.language(tag)
		if err != nil {
			return err
		}
		e, err := c.find(l, strings.TrimSpace(row.Cell(id)), run)
		if tell(err); err != nil || !c.wantsSplit(e.split.name) {
			continue
		}
		given := answer{line: where}
		if e.judged() {
			given.label = once(labels, row.Cell(prediction), c.labels.read, tell)
		}
		if e.answer(run, given); len(e.split.runs) > mostRuns {
			return fmt.Errorf("%s: there are more than %d runs: give all of a run's lines the same seed", where, mostRuns)
		}
	}
	return nil
}

// once reads each distinct text once, and gives "" for one that cannot be read.
func once(known map[string]string, text string, read func(string) (string, error), tell func(error)) string {
	if _, seen := known[text]; !seen {
		value, err := read(text)
		if known[text] = value; err != nil {
			known[text] = ""
			tell(err)
		}
	}
	return known[text]
}

// readTag gives "" for a language that is left out.
func (c *corpus) readTag(text string) (string, error) {
	language, err := langs.Parse(strings.TrimSpace(text))
	if err != nil || !c.wantsLanguage(language.String()) {
		return "", err
	}
	return language.String(), c.checkTag(language.String())
}

// find gives an example that the run has not answered yet.
func (c *corpus) find(l *language, id, run string) (*example, error) {
	e := l.byID[id]
	if e == nil {
		return nil, fmt.Errorf("%s has no example with the id %q: use the ids of the rows of %s that have a hypothesis", l.tag, id, filepath.Join(c.options.Dir, l.tag, "<split>.parquet"))
	}
	if earlier, repeated := e.answers[run]; repeated {
		return nil, fmt.Errorf("%s in %s is repeated from %s: keep one, or tell runs apart by a seed column", id, l.tag, earlier.line)
	}
	return e, nil
}

func (e *example) answer(run string, given answer) {
	if e.answers == nil {
		e.answers = map[string]answer{}
	}
	if e.answers[run] = given; !slices.Contains(e.split.runs, run) {
		e.split.runs = append(e.split.runs, run)
	}
}

// orderRuns puts a seed in the same place in every split, in whatever order the lines came.
func (l *language) orderRuns(seeds map[string]string) {
	for _, s := range l.splits {
		slices.SortStableFunc(s.runs, func(a, b string) int {
			return cmp.Or(len(seeds[a])-len(seeds[b]), strings.Compare(seeds[a], seeds[b]))
		})
	}
}

func (l *language) findMissing(problems *problem.List) {
	const named = 5
	for _, s := range l.splits {
		for _, run := range s.runs {
			var missing []string
			for _, e := range s.examples {
				if _, given := e.answers[run]; !given && e.judged() {
					missing = append(missing, e.id)
				}
			}
			if len(missing) > 0 {
				problems.Addf("%s: %d of the %d examples of %s in %s are missing, such as %s: predict all of a split, or none of it",
					run, len(missing), len(s.examples), s.name, l.tag, strings.Join(missing[:min(len(missing), named)], ", "))
			}
		}
	}
}

// sameFile gives the first of the others that is the file at path, or "".
func sameFile(path string, others []string) string {
	info, err := os.Stat(path)
	for _, other := range others {
		if otherInfo, otherErr := os.Stat(other); errors.Join(err, otherErr) == nil && os.SameFile(info, otherInfo) {
			return other
		}
	}
	return ""
}

// predictions gives what a model answered, in the form that readPredictions takes.
func (r *Results) predictions() records.Sheet {
	var rows [][]string
	for _, l := range r.Languages {
		for _, e := range l.judged {
			rows = append(rows, []string{e.id, l.Lang, e.said(0)})
		}
	}
	return records.New([]string{"id", "lang", "prediction"}, rows)
}
